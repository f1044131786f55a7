import json

import pytest

from graphcoref import Index, Result
from graphcoref.cli.main import main
from graphcoref.collection.index import index as module
from graphcoref.errors import ConfigError, OutputError
from graphcoref.files import PACKAGE
from graphcoref.formats import read_documents
from graphcoref.formats.writers.csv import CSV_TABLES, write_csv
from tests.collection.index.helpers import resolver


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    """With dates, copies, quotes, figures, a user's name, and an article without mentions."""
    index = Index(tmp_path_factory.mktemp("news"), resolver())
    rule = {"relation": "rename", "names": ["Brightwell"], "to": "B"}
    documents = read_documents(PACKAGE / "demo" / "news.jsonl").documents
    index.add([*documents, {"id": "empty", "text": ""}], corrections=[rule])
    return index, index.export()


def test_streamed_json_is_that_of_the_result_which_it_never_holds(news, tmp_path, monkeypatch):
    index, result = news
    assert result.quotes and result.arguments and any(each.figures for each in result.events)
    result.save(tmp_path / "whole.json")
    monkeypatch.delattr(module, "assemble")
    index.save(tmp_path / "streamed.json")
    assert (tmp_path / "streamed.json").read_bytes() == (tmp_path / "whole.json").read_bytes()


@pytest.mark.parametrize("table", CSV_TABLES)
def test_a_streamed_table_is_that_of_the_result(news, table, tmp_path, monkeypatch):
    (index, result), path = news, tmp_path / "table.csv"
    monkeypatch.delattr(module, "assemble")
    assert main(["index", "export", str(index.folder), "-o", str(path), "--table", table]) == 0
    assert path.read_bytes().decode() == "".join(write_csv(result, table=table))


def test_an_empty_index_is_streamed_too(index, tmp_path, capfd):
    index.remove(index.ids())
    index.save(tmp_path / "events.csv", table="events")
    assert (tmp_path / "events.csv").read_text("utf-8-sig").count("\n") == 1
    assert main(["index", "export", str(index.folder), "-o", "-"]) == 0
    assert Result.from_dict(json.loads(capfd.readouterr().out)).documents == []


def test_other_formats_are_saved_whole_and_take_no_table(index, tmp_path):
    index.save(tmp_path / "all.conllu")
    assert len(read_documents(tmp_path / "all.conllu").documents) == 3
    with pytest.raises(OutputError, match=r"events\.csv"):
        index.save(tmp_path / "all.json", table="events")
    with pytest.raises(ConfigError, match="unknown table"):
        index.save(tmp_path / "all.csv", table="evnets")
