"""Files that the first release wrote. Every later one must open them: never write them again."""

import gzip
import json
import re
import shutil
from pathlib import Path

import pytest
import torch

import graphcoref
from graphcoref import Index, Result
from graphcoref.cli.main import main
from graphcoref.collection.index.database import FILE
from graphcoref.errors import GraphcorefWarning
from graphcoref.formats import Corrections, MentionKey
from graphcoref.graphs.candidate.graph import pairs_of
from tests.collection.index.helpers import chains

HERE = Path(__file__).parent
RESULT = HERE / "result-1.json"


@pytest.fixture(scope="module")
def model():
    """The components of `default`, made narrow and trained on the toy corpus."""
    return graphcoref.load(HERE / "model-1")


@pytest.fixture
def index(tmp_path, model):
    """Three articles went in, two pairs were corrected, and one article was removed."""
    (folder := tmp_path / "old").mkdir()
    (folder / FILE).write_bytes(gzip.decompress((HERE / "index-1.sqlite.gz").read_bytes()))
    return Index(folder, model)


def ids(result):
    return {mention.id: mention.chain for mention in result.mentions}


def test_a_result_loses_nothing():
    stored, loaded = json.loads(RESULT.read_bytes()), Result.load(RESULT).to_dict()
    assert {name: loaded[name] for name in stored} == stored


def test_a_model_gives_the_scores_that_it_gave(model):
    stored = json.loads((HERE / "model-1-scores.json").read_bytes())
    graphs = model.graphs(stored["documents"])
    assert pairs_of(graphs.candidates).tolist() == stored["pairs"]
    for name, scores in [
        ("pair_logits", graphs.candidates.edata["score"]),
        ("merge_logits", torch.tensor(graphs.steps[0].scores)),
    ]:
        assert scores.logit(1e-5).tolist() == pytest.approx(stored[name], abs=0.03)


def test_a_model_finds_mentions(model):
    found = [(m.text, m.kind) for m in model.resolve(["Holdex bought Marwick."]).mentions]
    assert found == [("Holdex", "entity"), ("bought", "event"), ("Marwick", "entity")]


def test_an_index_has_its_documents_mentions_and_arguments(index):
    exported, expected = index.export(), Result.load(RESULT)
    for name in ("documents", "mentions", "links"):
        assert getattr(exported, name) == getattr(expected, name)
    assert exported.to_dict()["arguments"] == expected.to_dict()["arguments"]


def test_an_index_remembers_its_merges_and_the_ids_that_it_gave_out(index):
    assert index.find("ev3") == "ev1"
    index.correct(Corrections(cannot_link=((MentionKey("a", 5, 11), MentionKey("b", 5, 17)),)))
    assert {ids(index.export())[name] for name in ("m2", "m8")} == {"ev1", "ev4"}


def test_an_index_knows_its_articles_again(index):
    first, second = json.loads(RESULT.read_bytes())["documents"]
    given = json.loads(RESULT.read_bytes())["mentions"][3:]
    del given[2]["type"]  # the model supplied this one
    bare = {"sentences": None, "parse": None}
    addition = index.add([first | bare, second | bare | {"mentions": given}])
    assert (addition.added, addition.unchanged) == (0, 2)


def test_an_index_grows_with_the_model_that_made_it(index):
    before = ids(index.export())
    index.add("Acme bought Zenith on Monday.")
    after = ids(index.export())
    assert before.items() < after.items()
    assert after["m11"] == "ev1"


def test_the_articles_of_an_index_move_to_one_with_another_model(index, tmp_path):
    new, documents = Index(tmp_path / "new"), index.export().documents
    new.add(documents)
    assert new.export().documents == documents
    assert chains(new.export()) == chains(new.resolver.resolve(documents))


@pytest.fixture
def index_of_default(tmp_path):
    """What `index add news a.txt` made at the first release, with its copy of that `default`."""
    folder = tmp_path / "news"
    shutil.copytree(HERE / "default-1", folder / "model")
    (folder / FILE).write_bytes(gzip.decompress((HERE / "index-1-default.sqlite.gz").read_bytes()))
    return folder


@pytest.mark.parametrize("flags", [[], ["--model", "default"]])
def test_an_index_grows_by_the_same_command_and_says_how_to_move(
    index_of_default, flags, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    Path("b.txt").write_text("Acme bought Zenith on Monday for $3 million.")
    assert main(["index", "add", "news", "b.txt", *flags]) == 0
    assert len(Index("news").export().events[0].mentions) == 2
    export, add = re.findall("`graphcoref (.*?)`", capsys.readouterr().err)
    assert main(export.split()) == main(add.split()) == 0
    assert [d.text for d in Index("NEW").export().documents] == [
        d.text for d in Index("news").export().documents
    ]


@pytest.mark.parametrize("resolver", [lambda: None, graphcoref.load])
def test_an_index_grows_by_the_same_program(index_of_default, resolver):
    with pytest.warns(GraphcorefWarning, match="its own copy"):
        assert Index(index_of_default, resolver()).add("Acme bought Zenith.").added == 1
