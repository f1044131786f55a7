from datetime import datetime

import openpyxl
import pytest

from graphcoref.errors import InputError
from graphcoref.formats import read_documents

ROWS = [("007", 'Acme, "the firm", won; twice.', "2024-05-01"), ("b", "Two\nlines", "2024-05-25")]
BODY = '007,"Acme, ""the firm"", won; twice.",2024-05-01\nb,"Two\nlines",2024-05-25\n'


def read(path, content, **options):
    path.write_bytes(content.encode())
    return read_documents(path, **options)


def rows(collection):
    return [(document.id, document.text, document.date) for document in collection.documents]


@pytest.mark.parametrize(
    "content",
    [
        "id,text,date\n" + BODY,
        "Content\n,,\n Article ID , BODY ,Published\n\n" + BODY + ",,\n",
        'sep=;\r\nID;Text;Date\r\n007;"Acme, ""the firm"", won; twice.";01/05/2024\r\n'
        'b;"Two\nlines";25/05/2024',
        'id\ttext\tdate\r007\tAcme, "the firm", won; twice.\t45413\rb\t"Two\nlines"\t5/25/24',
    ],
)
def test_tables_as_people_save_them_read_alike(tmp_path, content):
    assert rows(read(tmp_path / "a.csv", content, strict=True)) == ROWS


def test_a_workbook_is_read_below_its_title(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes on this export"])
    sheet = book.create_sheet("News")
    for row in (["May"], [], ["ID", "Text", "Date"], [*ROWS[0][:2], datetime(2024, 5, 1)]):
        sheet.append(row)
    sheet.append([*ROWS[1][:2], 45437])
    book.save(tmp_path / "a.xlsx")
    assert rows(read_documents(tmp_path, strict=True)) == ROWS


def test_unquoted_text_keeps_its_commas_and_quotes(tmp_path):
    assert rows(read(tmp_path / "a.csv", "text\nYes, we won.\n"))[0][1] == "Yes, we won."
    assert rows(read(tmp_path / "a.tsv", 'id\ttext\na\t"No," he said\n'))[0][1] == '"No," he said'


def test_a_row_that_spills_over_is_listed_not_cut(tmp_path):
    collection = read(tmp_path / "a.csv", "id,text\na,Yes, we won.\nb,Fine\n")
    assert rows(collection) == [("b", "Fine", None)]
    assert "3 cells under a header of 2" in collection.skipped[0].reason


def test_unplain_columns_are_asked_for(tmp_path):
    content = "key,prose,text_id\nk,Acme won.,9\n"
    with pytest.raises(InputError, match=r"\(key, prose, text_id\).*--text-column"):
        read(tmp_path / "a.csv", content)
    with pytest.raises(InputError, match="could each be the text"):
        read(tmp_path / "a.csv", "body,content\nA,B\n")
    chosen = read(tmp_path / "a.csv", content, text_column="Prose", id_column="key")
    assert rows(chosen) == [("k", "Acme won.", None)]


def test_markdown_loses_its_markup(tmp_path):
    content = "---\ndate: 2024-05-01\n---\n# Deal\n**Acme** [won](x.html)\nagain.\n\n    code()\n"
    assert rows(read(tmp_path / "a.md", content)) == [
        ("a", "Deal\n\nAcme won again.", "2024-05-01")
    ]
