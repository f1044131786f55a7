"""An Excel workbook, with a sheet for each table."""

import io
import zipfile
from datetime import date
from typing import Any

from graphcoref.data import Result
from graphcoref.data.lookup import Lookup
from graphcoref.data.tables import TABLES
from graphcoref.data.tables.rows import Cell
from graphcoref.errors import OutputError
from graphcoref.formats.writers.graphml import NOT_IN_XML
from graphcoref.registry import writers

MAX_ROWS = 1_048_575  # Excel's limit, less the header
_FIRST_DAY = date(1900, 3, 1)  # Excel's calendar is wrong before it
_WIDTHS = dict.fromkeys(("name", "chain_name", "title", "figures", "dispute", "wordings"), 45) | {
    **dict.fromkeys(("text", "speaker", "agent", "patient", "source", "outlets", "story_name"), 24),
    **dict.fromkeys(("quote", "sentence", "leading_events"), 80),
}


@writers.register(".xlsx")
def write_xlsx(result: Result) -> bytes:
    """Each sheet has a frozen header with filters. Text is stored as text, never as a formula."""
    from openpyxl import Workbook
    from openpyxl.utils import get_column_letter
    from openpyxl.writer.excel import ExcelWriter

    if len(result.mentions) > MAX_ROWS:
        raise OutputError(
            f"{len(result.mentions):,} mentions do not fit in a sheet of {MAX_ROWS:,} rows. "
            "Write CSV files instead, choosing each with --table."
        )
    book, lookup = Workbook(write_only=True), Lookup(result)
    for name, (columns, rows) in TABLES.items():
        sheet = book.create_sheet(name)
        sheet.freeze_panes = "A2"
        for number, column in enumerate(columns, 1):
            sheet.column_dimensions[get_column_letter(number)].width = _WIDTHS.get(column, 13)
        sheet.append(columns)
        table = list(rows(lookup))
        for row in table:
            sheet.append([_stored(cell, sheet) for cell in row])
        sheet.auto_filter.ref = f"A1:{get_column_letter(len(columns))}{len(table) + 1}"
    buffer = io.BytesIO()
    archive = zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED)
    archive.mkdir("graphcoref")  # by this, `is_our_output` knows the file from its first bytes
    ExcelWriter(book, archive).save()
    return buffer.getvalue()


def _stored(value: Cell, sheet: Any) -> Any:
    if isinstance(value, date) and value < _FIRST_DAY:
        return value.isoformat()
    if not isinstance(value, str):
        return value
    text = NOT_IN_XML.sub("\ufffd", value)
    if not text.startswith(("=", "#")):  # openpyxl takes those for a formula and an error
        return text
    from openpyxl.cell import WriteOnlyCell

    cell = WriteOnlyCell(sheet, text)
    cell.data_type, cell.quotePrefix = "s", True
    return cell
