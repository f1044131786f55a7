"""Files that the first release wrote. Every later one must open them: never write them again."""

import gzip
import json
from pathlib import Path

import pytest

from graphcoref import Index, Result
from graphcoref.formats import Corrections, MentionKey
from graphcoref.index.database import FILE, get_setting, set_setting, writing
from tests.index.helpers import chains, resolver

RESULT = Path(__file__).with_name("result-1.json")
INDEX = Path(__file__).with_name("index-1.sqlite.gz")


@pytest.fixture
def index(tmp_path):
    """Three articles went in, two pairs were corrected, and one article was removed."""
    (folder := tmp_path / "old").mkdir()
    (folder / FILE).write_bytes(gzip.decompress(INDEX.read_bytes()))
    return Index(folder, resolver())


def ids(result):
    return {mention.id: mention.chain for mention in result.mentions}


def test_a_result_loses_nothing():
    stored, loaded = json.loads(RESULT.read_bytes()), Result.load(RESULT).to_dict()
    assert {name: loaded[name] for name in stored} == stored


def test_an_index_has_its_documents_mentions_and_arguments(index):
    exported, expected = index.export(), Result.load(RESULT)
    for name in ("documents", "mentions", "links"):
        assert getattr(exported, name) == getattr(expected, name)
    assert exported.to_dict()["arguments"] == expected.to_dict()["arguments"]


def test_an_index_remembers_its_merges_and_the_ids_that_it_gave_out(index):
    assert index.find("ev4") == "ev1"
    index.correct(Corrections(cannot_link=((MentionKey("a", 5, 11), MentionKey("b", 5, 17)),)))
    assert {ids(index.export())[name] for name in ("m2", "m7")} == {"ev1", "ev5"}


def test_an_index_knows_its_articles_again(index):
    first, second = json.loads(RESULT.read_bytes())["documents"]
    given = json.loads(RESULT.read_bytes())["mentions"][3:]
    del given[2]["type"]  # the model supplied this one
    manifest = index.resolver.manifest
    with writing(index.folder) as database:
        set_setting(database, "model", {"name": manifest.name, "checksum": manifest.checksum})
    addition = index.add([first | {"sentences": None, "parse": None}, second | {"mentions": given}])
    assert (addition.added, addition.unchanged) == (0, 2)


def test_an_index_grows_with_the_model_that_made_it(index):
    with writing(index.folder) as database:
        if get_setting(database, "model", {})["checksum"] != index.resolver.manifest.checksum:
            pytest.skip("the default model has been trained again since")
    before = ids(index.export())
    index.add("Acme bought Zenith on Monday.")
    after = ids(index.export())
    assert before.items() < after.items()
    assert after["m10"] == "ev1"


def test_the_articles_of_an_index_move_to_a_new_one(index, tmp_path):
    new, documents = Index(tmp_path / "new", resolver()), index.export().documents
    new.add(documents)
    assert new.export().documents == documents
    assert chains(new.export()) == chains(resolver().resolve(documents))
