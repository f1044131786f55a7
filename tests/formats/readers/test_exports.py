"""Invented articles in the layouts of Nexis and Factiva."""

import pytest

from graphcoref.errors import GraphcorefWarning
from tests.formats.readers.saving import as_docx, as_html, as_pdf, as_rtf, read

pytestmark = pytest.mark.filterwarnings("error::graphcoref.errors.GraphcorefWarning")

STORIES = [
    ("Acme buys Zenith", "Velmont Times", 13, ["Acme bought Zenith.", "RUIZ: We’re glad."]),
    ("City: quake strikes", "Sarnovia Post (Online)", 14, ["A quake struck.", "Roads closed."]),
]
EXPECTED = [
    (title, source, f"2024-05-{day}", [title, *body]) for title, source, day, body in STORIES
]


def found(documents):
    return [
        (*each.citation[:2], each.date, [line for line in each.text.split("\n") if line])
        for each in documents
    ]


def newer():
    yield from ["Date and Time: Monday, May 20, 2024 9:00:00 AM", "Job Number: 1", "Documents (2)"]
    yield from ["1. Acme buys Zenith", "Client/Matter: -None-", "Search Terms: acme"]
    for title, source, day, body in STORIES:
        yield from [title, source, f"May {day}, 2024 Monday 5:03 PM GMT", "Late Edition"]
        yield from ["Copyright 2024 Media Ltd All Rights Reserved", "Length:\xa050 words"]
        yield from ["Byline:\xa0Ana Ruiz", "Body", *body, "Classification", "Language:\xa0ENGLISH"]
        yield from ["Company-Number: 7", "Load-Date:\xa0May 20, 2024", "End of Document"]


def classic():
    yield from ["Download Request: Selected Items: 1-2", "Source: Velmont Times"]
    for number, (title, source, day, body) in enumerate(STORIES, 1):
        yield from [f"    {number} of 2 DOCUMENTS", f"    {source}"]
        yield from [f"   May {day}, 2024 Monday\n   Edition 1", title.replace(" ", "\n", 1)]
        yield from ["BYLINE: Ana\nRuiz", "LENGTH: 50 words", *body, "LOAD-DATE: May 20, 2024"]
        yield from ["PUB-CODE: VT", "   Copyright 2024 Media Ltd\n   All Rights Reserved"]


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("a.DOCX", lambda: as_docx(newer())),
        ("a.RTF", lambda: as_rtf(newer())),
        ("a.PDF", lambda: as_pdf(list(newer()))),
        ("a.txt", lambda: "\n".join(newer())),
        ("a.TXT", lambda: "\r\n\r\n".join(classic()).encode("utf-16")),
        ("a.html", lambda: as_html(classic())),
        ("a.doc", lambda: as_rtf(line.replace("\n", " ") for line in classic())),
    ],
)
def test_nexis_gives_the_same_articles_in_every_file(tmp_path, name, save):
    documents = read(tmp_path / name, save())
    assert found(documents) == EXPECTED
    assert documents[0].meta["byline"] == "Ana Ruiz"


def test_an_export_that_breaks_off_keeps_its_last_article(tmp_path):
    assert found(read(tmp_path / "a.txt", "\n".join(list(newer())[:-5]))) == EXPECTED


def displayed(title, source, day, body):
    lines = ["1,050 words", f"{day} May 2024", "17:03", source, "VELT", "English"]
    return (
        f'<div>News; 2</div><div id="hd"><span class="enHeadline">{title}</span></div>'
        + "".join(f"<div>{line}</div>" for line in lines)
        + "".join(f'<p class="articleParagraph enarticleParagraph">{text}</p>' for text in body)
        + "<p>Document VELT000020240513ek5d00001</p>"
    )


def coded(title, source, day, body):
    cells = {"HD": title, "PD": f"{day} May 2024", "SN": source, "LP": body[0], "TD": body[1]}
    rows = (f"<tr><td><b>{code}</b>&nbsp;</td><td>{text}</td></tr>" for code, text in cells.items())
    return f"<table><tbody>{''.join(rows)}</tbody></table>"


@pytest.mark.parametrize("layout", [displayed, coded])
def test_factiva_is_split_with_or_without_field_codes(tmp_path, layout):
    articles = (f'<div class="article enArticle">{layout(*story)}</div>' for story in STORIES)
    page = "".join(f'<div class="article">{article}</div>' for article in articles)
    assert found(read(tmp_path / "a.html", page)) == EXPECTED


PARAGRAPH = f"<p>{'Acme agreed on Monday to buy its smaller rival. ' * 2}</p>"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.rtf", as_rtf(["Acme won.", "Document VELT000020240513ek5d00001"] * 2)),
        ("a.txt", "Document 1 of 2\nAcme won.\nDocument 2 of 2\nZenith lost."),
        ("a.txt", "Acme wins\n13 May 2024\nIt won.\n\n" * 3),
        ("a.html", f"<article><h2>Deal</h2>{PARAGRAPH * 2}</article>" * 2),
    ],
)
def test_several_articles_that_cannot_be_split_are_warned_about(tmp_path, name, content):
    with pytest.warns(GraphcorefWarning, match="seems to hold several articles"):
        assert len(read(tmp_path / name, content)) == 1


def test_an_ordinary_text_stays_as_it_is(tmp_path):
    text = "Minutes\r\n13 May 2024\r\n\r\nWe read 1 of 3 documents.\r\nEnd of document\r\n"
    assert [each.text for each in read(tmp_path / "a.txt", text)] == [text]
