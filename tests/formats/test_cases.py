"""Invented files, each of a kind that analysts have, with the right reading of each."""

from pathlib import Path

import pytest

from graphcoref.errors import GraphcorefWarning
from graphcoref.formats import read_documents

pytestmark = pytest.mark.filterwarnings("error::graphcoref.errors.GraphcorefWarning")

CASES = Path(__file__).parent / "cases"
HEADLINES = ["Norvane buys Brightwell", "Quake strikes Sarnovia", "Dairy changes hands"]
LEAD = (
    "Norvane Systems agreed on Monday to buy Brightwell, a maker of chips, for two billion "
    "dollars in cash and shares."
)


def read(name):
    return read_documents(CASES / name, strict=True).documents


@pytest.mark.parametrize(
    ("suffix", "source"), [("html", None), ("txt", "Example Post"), ("docx", None)]
)
def test_a_database_export_is_split(suffix, source):
    documents = read(f"database-export.{suffix}")
    assert [each.citation for each in documents] == [(title, source, None) for title in HEADLINES]
    assert [each.date for each in documents] == ["2024-05-13", "2024-05-14", "2024-05-15"]
    first = documents[0].text.split("\n\n")
    assert first[:2] == [HEADLINES[0], LEAD]
    assert first[3:] == ["Regulators in two countries must still approve it."]


def test_a_feed_has_a_document_for_each_item():
    documents = read("feed.rss")
    assert [each.citation[:2] for each in documents] == [(t, "Example Post") for t in HEADLINES]
    assert documents[0].text == LEAD


@pytest.mark.parametrize("name", ["article.rtf", "crawl.warc", "saved-page.mhtml"])
def test_a_container_gives_the_text_of_its_article(name):
    assert [each.text for each in read(name)] == [LEAD]


def test_a_cell_loses_its_markup():
    [document] = read("markup-in-cell.csv")
    assert document.text == "Norvane bought Brightwell.\n\nB&Q said it’s done."


def test_cut_texts_lose_their_tails_with_one_warning():
    with pytest.warns(GraphcorefWarning, match=r"item 1 \(and 3 more\): the text was cut off"):
        documents = read("truncated-api.json")
    assert [each.text.split()[-1] for each in documents] == ["to…", "a…", "six…", "study…"]


def test_a_crawlers_date_is_read():
    assert read("crawler.json")[0].date == "2024-05-13T17:03:00"


def test_capitalised_headers_are_recognised():
    cited = ("Acme swallows Zenith", "Financial Herald", "https://example.org/csv1")
    assert read("capitalised-headers.csv")[0].citation == cited


def test_pandas_default_json_is_a_table():
    assert {each.id: each.text for each in read("pandas-default.json")} == {
        "a": "Norvane bought Brightwell.",
        "b": "The deal closed.",
    }


def test_an_identical_row_is_skipped_with_a_warning():
    with pytest.warns(GraphcorefWarning, match="line 4: it repeats"):
        assert [each.id for each in read("repeated-row.csv")] == ["1", "2"]
