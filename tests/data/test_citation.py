from dataclasses import replace

import pytest

from graphcoref.formats import as_documents
from graphcoref.registry import writers
from tests.formats.results import marked

CITED = ("Acme swallows Zenith", "Financial Herald", "https://example.org/1")
TITLE, SOURCE, URL = CITED


@pytest.mark.parametrize(
    "meta",
    [
        {"Title": TITLE, "SOURCE": SOURCE, "URL": URL},
        {"headline": TITLE, "Outlet": SOURCE, "link": URL},
        {"title": TITLE, "source": {"id": None, "name": SOURCE}, "url": URL},
        {"Title": "", "Headline": f" {TITLE}\n", "source_domain": SOURCE, "Web URL": URL},
    ],
)
def test_the_title_source_and_link_are_recognised_and_meta_is_kept(meta):
    [document] = as_documents({"text": "Acme won."} | meta)
    assert document.citation == CITED
    assert document.meta == meta


def test_a_value_that_is_no_text_is_left_out():
    [document] = as_documents({"text": "", "title": ["a"], "source": {"id": 3}, "url": None})
    assert document.citation == (None, None, None)


@pytest.mark.parametrize("suffix", [".json", ".csv", ".conllu", ".graphml", ".txt", ".html"])
def test_outputs_show_them(tmp_path, suffix):
    result = marked("{Acme:en1} won")
    meta = {"Title": TITLE, "Source": SOURCE, "URL": URL}
    result.documents = [replace(result.documents[0], meta=meta)]
    result.save(tmp_path / f"out{suffix}")
    written = (tmp_path / f"out{suffix}").read_text("utf-8")
    assert [part for part in CITED if part not in written] == []


def test_a_title_that_looks_like_a_formula_stays_text():
    result = marked("{Acme:en1}")
    result.documents = [replace(result.documents[0], meta={"title": "=1+1"})]
    assert writers.get(".csv")(result).count(",'=1+1,") == 1
