"""One index as format 1 last was, and in format 2; and a result with findings. Never rewrite them.

Seven files went in, in two additions; two rules were given, and one article was removed.
"""

import gzip
import json
from pathlib import Path

import pytest

import graphcoref
from graphcoref import Index, Result
from graphcoref.collection.index import upgrade
from graphcoref.collection.index.database import FILE, has_lookups, reading
from tests.collection.index.test_reach import assert_lookups_agree

HERE = Path(__file__).parent
BOTH = ["index-1-stories", "index-2"]


def opened(name, folder):
    (folder := folder / name).mkdir()
    (folder / FILE).write_bytes(gzip.decompress((HERE / f"{name}.sqlite.gz").read_bytes()))
    return Index(folder)


def tables(index):
    with reading(index.folder) as database:
        names = ("origins", "postings", "mentions", "uses", "worded", "stories", "spread")
        return {name: sorted(database.execute(f"SELECT * FROM {name}")) for name in names}


def test_a_result_keeps_its_findings():
    path = HERE / "result-1-findings.json"
    loaded = Result.load(path)
    assert loaded.stories and loaded.quotes and loaded.documents[1].copy_of == "a"
    assert loaded.to_dict() == json.loads(path.read_bytes())


@pytest.mark.parametrize("name", BOTH)
def test_an_index_has_its_chains_stories_names_and_additions(name, tmp_path):
    index = opened(name, tmp_path)
    stored, result = (index.folder / FILE).read_bytes(), index.export()
    chains = {chain.id: chain for chain in result.chains}
    assert (index.ids(), len(result.mentions), len(chains)) == (list("acdefb"), 20, 19)
    assert [(m.id, m.text) for m in chains["en1"].mentions] == [("m1", "Orbis"), ("m14", "Norvane")]
    assert (chains["en5"].name, index.find("en10")) == ("Holdex Ltd", "en1")
    assert [each.story for each in result.documents] == ["st1", "st2", "st5", "st4", "st3", "st1"]
    assert [each.id for each in index.changes().documents] == ["b"]
    assert (index.folder / FILE).read_bytes() == stored


@pytest.mark.parametrize("name", BOTH)
def test_an_index_grows_and_obeys_its_rules(name, tmp_path):
    index = Index(opened(name, tmp_path).folder, graphcoref.load(HERE / "model-2"))
    before = {mention.id: mention.chain for mention in index.export().mentions}
    index.add([{"id": "g", "text": "Norvane acquired Quillon."}])
    after = {mention.id: mention.chain for mention in index.export().mentions}
    assert before.items() < after.items() and after["m24"] == "en1"
    assert_lookups_agree(index)


def test_an_upgrade_gives_the_lookups_that_format_2_would_have_made(tmp_path):
    old, new = (opened(name, tmp_path) for name in BOTH)
    old.remove([])
    assert tables(old) == tables(new)


@pytest.mark.parametrize("name", ["index-1", "index-1-default", "index-1-stories"])
def test_an_upgrade_changes_no_result_even_if_it_is_interrupted(name, tmp_path, monkeypatch):
    index = opened(name, tmp_path)
    before = index.export().to_dict()

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patches, pytest.raises(KeyboardInterrupt):
        patches.setattr(upgrade, "constrain", interrupt)
        index.remove([])
    with reading(index.folder) as database:
        assert not has_lookups(database)
    index.remove([])
    assert index.export().to_dict() == before
    assert_lookups_agree(index)
