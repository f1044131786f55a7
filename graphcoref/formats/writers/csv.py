"""CSV for spreadsheets and for Neo4j: one of the tables a file."""

import csv
import io

from graphcoref.data import Result
from graphcoref.data.lookup import Lookup
from graphcoref.data.tables import NEO4J_TABLES, TABLES, find_table
from graphcoref.registry import writers

CSV_TABLES = TABLES | NEO4J_TABLES


@writers.register(".csv")
def write_csv(result: Result, *, table: str = "mentions") -> str:
    """For a spreadsheet, with a byte order mark, without which Excel misreads UTF-8."""
    columns, rows = find_table(table, CSV_TABLES)
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    writer.writerow(columns)
    for row in rows(Lookup(result)):
        writer.writerow(_as_text(cell) if isinstance(cell, str) else cell for cell in row)
    return ("\ufeff" if table in TABLES else "") + buffer.getvalue()


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell as a formula."""
    cell = cell.replace("\0", "\ufffd")
    is_formula = cell.lstrip().startswith(("=", "+", "-", "@")) or cell.startswith(("\t", "\r"))
    return f"'{cell}" if is_formula else cell
