import json

import pytest

from graphcoref.cli.main import main
from graphcoref.config import load_config
from graphcoref.errors import ConfigError, GraphcorefWarning
from graphcoref.testing import toy_corpus
from graphcoref.training.splits import load_splits


def write(path, topics, seed=0):
    """Four articles for each of these topic names."""
    records = toy_corpus(topics=len(topics), seed=seed)
    lines = [json.dumps(r | {"topic": str(topics[n // 4])}) for n, r in enumerate(records)]
    path.write_text("\n".join(lines))
    return str(path)


def splits(corpus, extra=(), **named):
    changes = [f"training.extra={list(extra)}", f"training.splits={json.dumps(named)}"]
    return load_splits(corpus, load_config("default", changes).training)


def topics(part):
    return {item.topic for item in part}


@pytest.mark.parametrize("numbers", [(1, 3, 4, 6, 7), (1, 2, 3, 40, 41)])
def test_numbered_topics_are_not_taken_for_those_of_ecbplus(tmp_path, numbers):
    found = splits(write(tmp_path / "own.jsonl", numbers))
    assert (len(found.train), len(found.dev)) == (16, 4)


def test_named_topics_go_to_their_splits_and_the_rest_to_train(tmp_path):
    found = splits(write(tmp_path / "own.jsonl", "abcde"), dev=["b"], test=["d", "e"])
    assert (topics(found.train), topics(found.dev)) == ({"a", "c"}, {"b"})
    assert found.test_topics == {"d", "e"}


def test_several_files_train_together_and_their_chains_stay_apart(tmp_path):
    one, two, dev = (write(tmp_path / f"{n}.jsonl", [f"t{n}"], seed=n) for n in range(3))
    found = splits(None, train=[one, two, dev], dev=[dev])
    assert (topics(found.train), topics(found.dev)) == ({"t0", "t1"}, {"t2"})
    assert not set(found.train[0].chains) & set(found.train[4].chains)


@pytest.mark.parametrize(
    ("named", "complaint"),
    [
        ({"dev": ["alpa"]}, 'Did you mean "alpha"'),
        ({"dev": ["beta"], "test": ["beta"]}, "two splits"),
    ],
)
def test_a_wrong_split_gets_a_message(tmp_path, named, complaint):
    with pytest.raises(ConfigError, match=complaint):
        splits(write(tmp_path / "own.jsonl", ["alpha", "beta", "gamma"]), **named)


def test_a_corpus_that_the_first_release_did_not_need_may_be_absent(tmp_path):
    with pytest.warns(GraphcorefWarning, match="litbank.*goes on without it"):
        assert splits(write(tmp_path / "own.jsonl", "abc"), extra=["litbank"]).extra == []


def test_evaluate_scores_the_topics_that_training_held_out(tmp_path, capsys):
    corpus, model = write(tmp_path / "own.jsonl", "abcd"), str(tmp_path / "model")
    (config := tmp_path / "plain.yaml").write_text("training: {scorer: {epochs: 1}}")
    assert (
        main(["train", str(config), "--corpus", corpus, "--dev", "a", "--test", "b", "-o", model])
        == 0
    )
    capsys.readouterr()
    scores = {}
    for split in ("dev", "test"):
        assert (
            main(["evaluate", "--corpus", corpus, "--model", model, "--split", split, "--json"])
            == 0
        )
        scores[split] = json.loads(capsys.readouterr().out)
    assert scores["test"]["documents"] == 4
    stored = json.loads((tmp_path / "model/manifest.json").read_text())
    assert stored["dev_scores"]["event"] == scores["dev"]["event"]["conll"]


def test_training_needs_a_corpus_or_a_file(tmp_path, capsys):
    assert main(["train", "default", "-o", str(tmp_path)]) == 2
    assert "--corpus PATH, or --train FILE" in capsys.readouterr().err
