"""Office files, PDF, feeds, web archives and Parquet."""

import gzip
import io
import quopri
import sys
import zipfile
from datetime import date

import pyarrow
import pyarrow.parquet
import pypdf
import pytest

from graphcoref.errors import GraphcorefWarning, InputError
from graphcoref.formats import read_documents
from tests.formats.readers.saving import as_docx, as_html, as_pdf, as_rtf, read, warc_record

PROSE = [
    "Acme Corp agreed on Monday to buy its rival Zenith for £5m, the firms said in Velmont.",
    "“We’re delighted,” said José Ruiz, its chief. He added that no plants would be closed.",
]
PAGE = as_html(PROSE).encode()
MB = 2**20


def as_mhtml(page, charset):
    head = 'Subject: Deal\nMIME-Version: 1.0\nContent-Type: multipart/related;\n\tboundary="b"'
    part = (
        f"Content-Type: text/html; charset={charset}\nContent-Transfer-Encoding: quoted-printable"
    )
    return f"{head}\n\n--b\n{part}\n\n".encode() + quopri.encodestring(page) + b"\n--b--\n"


def as_atom(page):
    entry = (
        f'<entry><summary>Cut</summary><content type="html"><![CDATA[{page}]]></content></entry>'
    )
    return f'<?xml version="1.0"?>\n<feed xmlns="http://www.w3.org/2005/Atom">{entry}</feed>'


def as_parquet(**columns):
    pyarrow.parquet.write_table(
        pyarrow.table(columns), buffer := io.BytesIO(), compression="zstd", store_schema=False
    )
    return buffer.getvalue()


def zipped(parts):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def docx_with(body, prolog=""):
    with zipfile.ZipFile(io.BytesIO(as_docx([]))) as empty:
        parts = {name: empty.read(name) for name in empty.namelist()}
    root = '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">'
    return zipped(
        parts | {"word/document.xml": f"{prolog}{root}<w:body>{body}</w:body></w:document>"}
    )


SAVED = {
    "a.docx": lambda: as_docx(PROSE),
    "a.rtf": lambda: as_rtf(PROSE),
    "a.pdf": lambda: as_pdf([PROSE[0], "Page 1 of 2"], [PROSE[1], "Page 2 of 2"]),
    "a.mht": lambda: as_mhtml(as_html(PROSE).encode("cp1250", "xmlcharrefreplace"), "windows-1250"),
    "a.xml": lambda: as_atom(as_html(PROSE)).encode("utf-16"),
    "a.parquet": lambda: as_parquet(Body=["\n\n".join(PROSE)]),
    "a.warc.gz": lambda: (
        gzip.compress(warc_record(PAGE, status="404 Not Found"))
        + gzip.compress(warc_record(b"GIF89a", headers="Content-Type: image/gif"))
        + gzip.compress(
            warc_record(
                gzip.compress(PAGE), headers="Content-Type: text/html\r\nContent-Encoding: gzip"
            )
        )
    ),
}


@pytest.mark.parametrize("name", SAVED)
def test_every_container_gives_the_prose_whatever_it_is_called(tmp_path, name):
    content = SAVED[name]()
    for path in (tmp_path / name, tmp_path / "download"):
        [document] = read(path, content, strict=True)
        assert [line for line in document.text.split("\n") if line] == PROSE


def test_a_docx_is_read_with_its_tables_links_and_accepted_changes(tmp_path):
    body = (
        "<w:p><w:hyperlink><w:r><w:t>Acme</w:t></w:r></w:hyperlink>"
        "<w:del><w:r><w:delText> lost</w:delText></w:r></w:del>"
        "<w:ins><w:r><w:t> won.</w:t></w:r></w:ins></w:p>"
        "<w:tbl><w:tr><w:tc><w:p><w:r><w:t>Cash</w:t></w:r></w:p></w:tc></w:tr></w:tbl>"
    )
    assert read(tmp_path / "a.docx", docx_with(body))[0].text == "Acme won.\n\nCash"


def test_an_rtf_has_the_words_of_its_links_and_cells_and_whole_emoji(tmp_path):
    link = r'{\field{\*\fldinst{HYPERLINK "https://example.com"}}{\fldrslt{\ul Acme}}}'
    content = as_rtf([link + r" won \u-10179?\u-8704?", r"Cash\cell Shares\cell\row"])
    assert read(tmp_path / "a.rtf", content)[0].text == "Acme won 😀\n\nCash\n\nShares"


def test_an_item_of_a_feed_has_its_date_and_link(tmp_path):
    item = "<title>A &amp; B</title><link>https://example.com/a</link>"
    item += "<pubDate>Mon, 13 May 2024 09:00:00 +0200</pubDate>"
    with pytest.warns(GraphcorefWarning, match="items may be missing"):
        [document] = read(tmp_path / "a.rss", f"<rss><channel><item>{item}</item><it")
    assert (document.text, document.date) == ("A & B", "2024-05-13T09:00:00+02:00")
    assert document.citation.url == "https://example.com/a"


def test_a_parquet_table_keeps_its_types(tmp_path):
    content = as_parquet(id=[7], text=["A"], date=[date(2024, 5, 1)], source=[{"name": "Post"}])
    [document] = read(tmp_path / "a.parquet", content)
    assert (document.id, document.date, document.citation.source) == ("7", "2024-05-01", "Post")


def test_without_pyarrow_the_message_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    with pytest.raises(InputError, match="pip install pyarrow"):
        read(tmp_path / "a.parquet", b"PAR1")


def test_a_headline_in_a_pdf_stands_apart(tmp_path):
    page = b"BT /F 20 Tf 24 TL 50 750 Td (Acme buys Zenith) Tj T* "
    page += b"/F 10 Tf (Acme paid) Tj T* (Orbis.) Tj ET"
    assert read(tmp_path / "a.pdf", as_pdf(page))[0].text == "Acme buys Zenith\n\nAcme paid\nOrbis."


def test_a_pdf_that_is_partly_scanned_is_warned_about(tmp_path):
    with pytest.warns(GraphcorefWarning, match="some of its pages have no text"):
        assert read(tmp_path / "a.pdf", as_pdf(["Acme won."], []))[0].text == "Acme won."


def test_a_crawl_that_breaks_off_keeps_its_whole_pages(tmp_path):
    (tmp_path / "a.warc").write_bytes((warc_record(PAGE) * 2)[:-40])
    collection = read_documents(tmp_path)
    assert [document.id for document in collection.documents] == ["a-1"]
    assert "cut off" in collection.skipped[0].reason


def locked_pdf():
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(as_pdf(PROSE)))
    writer.encrypt("secret")
    writer.write(buffer := io.BytesIO())
    return buffer.getvalue()


REFUSED = {
    "scan.pdf": (lambda: as_pdf([]), "no text layer, as a scan"),
    "locked.pdf": (locked_pdf, "password"),
    "cut.pdf": (lambda: as_pdf(PROSE)[:200], "damaged"),
    "cut.rtf": (lambda: as_rtf(PROSE)[:100], "cut off"),
    "cut.docx": (lambda: as_docx(PROSE)[:2000], "damaged"),
    "cut.parquet": (lambda: as_parquet(text=PROSE)[:-20], "damaged"),
    "mail.eml": (lambda: "From: a@example.com\nMessage-ID: <1>\n\nAcme won.", "mail"),
    "book.epub": (lambda: zipped({"a.html": PAGE}), "does not read"),
    "print.txt": (lambda: "%!PS-Adobe-3.0\n(Acme won.) show", "does not read .ps"),
    "old.doc": (lambda: b"\xd0\xcf\x11\xe0Acme won.", "does not read .doc"),
    "other.xml": (lambda: "<news>Acme won.</news>", "only feeds and ECB"),
    "deep.rtf": (lambda: r"{\rtf1" + "{" * 200 + "}" * 201, "nests deeper"),
    "deep.rss": (lambda: "<rss>" + "<a>" * 200, "nests deeper"),
    "deep.mht": (lambda: as_mhtml(b"<div>" * 300, "utf-8"), "nests deeper"),
    "deep.csv": (lambda: "text\n" + "<b>" * 300 + "</b>", "nests deeper"),
    "entity.rss": (lambda: '<!DOCTYPE r [<!ENTITY a "b">]><rss>&a;</rss>', "entities"),
    "entity.docx": (lambda: docx_with("", '<!DOCTYPE d [<!ENTITY a "b">]>'), "entities"),
    "runs.docx": (lambda: docx_with("<w:p>" + "<w:r/>" * 250_001 + "</w:p>"), "250,000"),
    "bomb.docx": (lambda: docx_with(" " * 33 * MB), "expands"),
    "bomb.pdf": (lambda: as_pdf(b" " * 33 * MB), "expands"),
    "bomb.parquet": (lambda: as_parquet(text=["a " * (MB // 2)] * 40), "expands"),
    "bomb.warc": (
        lambda: warc_record(
            gzip.compress(bytes(33 * MB)),
            headers="Content-Type: text/html\r\nContent-Encoding: gzip",
        ),
        "expands",
    ),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_cannot_be_read_is_refused_by_name_and_cause(tmp_path, name):
    content, cause = REFUSED[name]
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        read(tmp_path / name, content())


@pytest.mark.parametrize("suffix", [".txt", ".md", ".html", ".rtf", ".rss", ".mhtml"])
def test_a_large_text_is_refused_unread(tmp_path, monkeypatch, suffix):
    with (tmp_path / f"a{suffix}").open("wb") as stream:
        stream.truncate(33 * MB)
    monkeypatch.delattr("graphcoref.formats.sources._read_at_most")
    with pytest.raises(InputError, match="larger than 32 MB"):
        read_documents(tmp_path)
