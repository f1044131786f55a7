"""Delimited text and workbooks as rows of cells under a header."""

import csv
import io
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from graphcoref.data import limits
from graphcoref.errors import InputError
from graphcoref.formats.sources import File, open_archive

Row = tuple[str, list[Any]]  # its place, and its cells
HeaderTest = Callable[[list[str]], bool]

_ROWS_ABOVE_HEADER = 30
_NO_DELIMITER = "\x1f"


def delimited_rows(file: File, is_header: HeaderTest) -> list[Row | InputError]:
    """The rows of a CSV or TSV file, split by the delimiter under which its header shows."""
    csv.field_size_limit(limits.FILE_BYTES)  # the default is less than a long article
    text = file.text.replace("\r\r\n", "\r\n")

    def merit(delimiter: str) -> tuple[bool, int]:
        rows = _split(text[:100_000], delimiter, file.source)
        top = [row for row in islice(rows, _ROWS_ABOVE_HEADER) if isinstance(row, tuple)]
        header = find_header(top, is_header)
        cells = top[header or 0][1] if top else []
        return header is not None, len(cells)

    # With a single column, commas are part of the text.
    delimiter = max((_NO_DELIMITER, "\t", ",", ";", "|"), key=merit)
    rows = list(_split(text, delimiter, file.source))
    if any(isinstance(row, InputError) for row in rows):
        padded = re.sub(f'" +(?=[{delimiter}\r\n]|\\Z)', '"', text)
        retries = [list(_split(padded, delimiter, file.source))]
        if delimiter in ("\t", _NO_DELIMITER):  # these are often written with no quoting at all
            retries.append(list(_split(text, delimiter, file.source, quoted=False)))
        rows = next((retry for retry in retries if _is_regular(retry, is_header)), rows)
    return rows


def workbook_sheets(file: File) -> dict[str, list[Row | InputError]]:
    """The rows of each visible sheet, with the values that its formulas last had."""
    import openpyxl

    open_archive(file)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            book = openpyxl.load_workbook(io.BytesIO(file.data), read_only=True, data_only=True)
            return {
                sheet.title: list(_sheet_rows(sheet, f"{file.source}, sheet {sheet.title}"))
                for sheet in book.worksheets
                if sheet.sheet_state == "visible"
            }
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise InputError(
            f"{file.source}: the workbook is damaged, or declares XML entities. "
            "Save it again as .xlsx or .csv."
        ) from error


def find_header(rows: Sequence[Row | InputError], is_header: HeaderTest) -> int | None:
    """The index of the header. A lone cell above a wider header is a title, whatever it says."""
    found = {
        index: sum(map(bool, names))
        for index, row in enumerate(rows[:_ROWS_ABOVE_HEADER])
        if isinstance(row, tuple) and is_header(names := header_names(row))
    }
    return max(found, key=lambda index: found[index] > 1, default=None)


def header_names(row: Row) -> list[str]:
    """The cells as column names."""
    return ["" if cell is None else str(cell).strip(" \t\r\n\xa0\ufeff") for cell in row[1]]


def under_header(
    rows: Iterable[Row | InputError], header: Row
) -> Iterator[tuple[str, dict[str, Any]] | InputError]:
    """Each row's place, and its cells by column name."""
    names = header_names(header)
    keys = [
        name if name and name not in names[:number] else f"{name or 'column'}_{number + 1}"
        for number, name in enumerate(names)
    ]
    for row in rows:
        if isinstance(row, InputError):
            yield row
        elif not _is_blank(row[1][len(names) :]):
            yield InputError(
                f"{row[0]}: it has {len(row[1])} cells under a header of {len(names)}. "
                "Put quotes around a text that holds the delimiter."
            )
        elif header_names(row) != names:  # files that were joined repeat their header
            cells = zip(names, keys, row[1], strict=False)
            yield row[0], {key: cell for name, key, cell in cells if name or not _is_blank([cell])}


def _is_blank(cells: Iterable[Any]) -> bool:
    return all(cell is None or not str(cell).strip() for cell in cells)


def _is_regular(rows: list[Row | InputError], is_header: HeaderTest) -> bool:
    body = rows[find_header(rows, is_header) or 0 :]
    widths = {len(row[1]) if isinstance(row, tuple) else None for row in body}
    return len(widths) == 1 and None not in widths


def _split(
    text: str, delimiter: str, source: str, *, quoted: bool = True
) -> Iterator[Row | InputError]:
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    while True:
        where = f"{source}, line {reader.line_num + 1}"
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            yield InputError(
                f"{where}: a quote is not closed, or not doubled inside a quoted cell "
                f"(read to line {reader.line_num}). Mend it, or export the table again."
            )
        else:
            if not _is_blank(cells):
                yield where, cells


def _sheet_rows(sheet: Any, source: str) -> Iterator[Row]:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # some programs declare a wrong size
    values = islice(sheet.values, limits.TABLE_ROWS)
    rows = [
        (number, [unescape(cell) if isinstance(cell, str) else cell for cell in cells])
        for number, cells in enumerate(values, 1)
        if not _is_blank(cells)
    ]
    width = max((len(cells) for _, cells in rows), default=0)
    for number, cells in rows:
        yield f"{source}, row {number}", cells + [None] * (width - len(cells))
