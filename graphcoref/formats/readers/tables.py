"""CSV, TSV and xlsx exports: one document a row."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import partial
from typing import Any

from graphcoref.errors import InputError, suggest
from graphcoref.formats import grids
from graphcoref.formats.readers.cleaning import cleaned
from graphcoref.formats.readers.columns import candidates, choose_columns, rename
from graphcoref.formats.readers.record import ReadOptions, Record
from graphcoref.formats.sources import File

Rows = Sequence[grids.Row | InputError]

# In a table these columns are plain text, such as a count of mentions.
_STRUCTURED = ("sentences", "parse", "mentions")
_SERIAL_DATE = re.compile(r"[1-7][0-9]{4}([.,][0-9]+)?")


def read_delimited(file: File, options: ReadOptions) -> Iterator[Record | InputError]:
    """Commas, semicolons, tabs or bars, with any title rows above the header."""
    rows = grids.delimited_rows(file, partial(_is_header, options=options))
    return table_records(rows, file.source, file.name, options)


def read_workbook(file: File, options: ReadOptions) -> Iterator[Record | InputError]:
    """Every visible sheet that has a text column."""
    sheets = {title: rows for title, rows in grids.workbook_sheets(file).items() if rows}
    is_header = partial(_is_header, options=options)
    usable = [title for title in sheets if grids.find_header(sheets[title], is_header) is not None]
    for title in usable or list(sheets)[:1]:
        name = f"{file.name}-{title}" if len(usable) > 1 else file.name
        yield from table_records(sheets[title], file.source, name, options)


def _is_header(names: list[str], options: ReadOptions) -> bool:
    return bool(candidates("text", names, options.text_column))


def table_records(
    rows: Rows, source: str, name: str, options: ReadOptions
) -> Iterator[Record | InputError]:
    """A record for each row under the header."""
    index = grids.find_header(rows, partial(_is_header, options=options))
    if index is None or isinstance(header := rows[index], InputError):
        if rows:
            raise _no_text_column(rows, source, options)
        return
    columns = choose_columns(grids.header_names(header), options, source)
    for number, row in enumerate(grids.under_header(rows[index + 1 :], header), 1):
        if isinstance(row, InputError):
            yield row
            continue
        where, cells = row
        fields = rename({key: _tidy(key, cell, columns) for key, cell in cells.items()}, columns)
        if "text" not in fields or len(cells) == 1 < sum(map(bool, header[1])):
            yield InputError(f"{where}: it has fewer cells than the header. Mend or remove it.")
            continue
        fields |= {f"original_{key}": fields.pop(key) for key in _STRUCTURED if key in fields}
        yield cleaned(Record(fields, where, f"{name}-{number}"), options)


def _tidy(key: str, cell: Any, columns: dict[str, str]) -> Any:
    if key == columns["text"]:
        return "" if cell is None else str(cell)
    if key == columns.get("date") and _SERIAL_DATE.fullmatch(str(cell)):
        return date(1899, 12, 30) + timedelta(
            days=int(str(cell)[:5])
        )  # a date cell that lost its format
    return cell.strip() if isinstance(cell, str) else cell


def _no_text_column(rows: Rows, source: str, options: ReadOptions) -> InputError:
    top = [grids.header_names(row) for row in rows[:10] if isinstance(row, tuple)]
    widest = max(top, key=lambda names: sum(map(bool, names)), default=[])
    names = [" ".join(name.split())[:30] for name in widest[:20] if name]
    if chosen := options.text_column:
        return InputError(f'{source}: there is no column "{chosen}". {suggest(chosen, names)}')
    return InputError(
        f"{source}: no column is plainly the text ({', '.join(names)}). "
        "Name it with --text-column, or add a header row that calls it text."
    )
