"""CSV for spreadsheets and for Neo4j: one of the tables a file."""

import csv
import io
from collections.abc import Iterator
from itertools import chain, islice

from graphcoref.data import Result
from graphcoref.data.tables import NEO4J_TABLES, TABLES, find_table
from graphcoref.registry import writers

CSV_TABLES = TABLES | NEO4J_TABLES
ROWS = 1000  # in each part of the text


@writers.register(".csv")
def write_csv(result: Result, *, table: str = "mentions") -> str:
    """The whole file."""
    return "".join(csv_parts(result, table=table))


def csv_parts(result: Result, *, table: str = "mentions") -> Iterator[str]:
    """For a spreadsheet, with a byte order mark, without which Excel misreads UTF-8."""
    columns, rows = find_table(table, CSV_TABLES)
    rest = chain([columns], rows(result.lookup()))
    yield "\ufeff" if table in TABLES else ""
    while part := list(islice(rest, ROWS)):
        buffer = io.StringIO()
        csv.writer(buffer).writerows(
            [_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in part
        )
        yield buffer.getvalue()


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell as a formula."""
    cell = cell.replace("\0", "\ufffd")
    is_formula = cell.lstrip().startswith(("=", "+", "-", "@")) or cell.startswith(("\t", "\r"))
    return f"'{cell}" if is_formula else cell
