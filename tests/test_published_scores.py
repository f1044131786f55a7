"""The shipped models score within a point of what docs/results.md says."""

import re
from pathlib import Path

import pytest

import graphcoref
from graphcoref.evaluation import evaluate, load_corpus
from graphcoref.evaluation.scoreboard import scoreboard

PAGE = (Path(__file__).parents[1] / "docs" / "results.md").read_text(encoding="utf-8")
MODELS = ("default", "accurate")
SHARES = {
    "pronouns right": "pronouns, all",
    "names mixed": "names mixed",
    "names whole": "names whole",
}


def published(label, column):
    """The figures, to within a point, in a cell of the first row with that label."""
    row = next(line for line in PAGE.splitlines() if line.startswith(f"| {label} |"))
    figures = re.findall(r"\d+\.\d", row.split("|")[2 + column])
    return pytest.approx(list(map(float, figures)), abs=1)


def conll(scored):
    return [100 * scores.conll for scores in scored.scores.values()]


def test_a_figure_is_read_from_the_page_and_can_be_missed():
    assert published("pronouns right", 0) != [0.0]
    assert len(published("CoNLL F1", 3).expected) == 2


@pytest.mark.slow
@pytest.mark.parametrize("model", MODELS)
def test_whole_news(shared_data, model):
    raw, given = scoreboard(graphcoref.load(model), shared_data, split="test", only=["news"])
    column = 2 + MODELS.index(model)
    assert conll(raw) == published("CoNLL F1", column)
    assert conll(given) == published("CoNLL F1 with gold mentions", column)
    for label, name in SHARES.items():
        assert [100 * raw.shares[name].part / raw.shares[name].whole] == published(label, column)


@pytest.mark.slow
@pytest.mark.parametrize("model", MODELS)
def test_gold_mentions(shared_data, model):
    resolver, column = graphcoref.load(model), MODELS.index(model)
    ecbplus, gvc = (load_corpus(shared_data / name) for name in ("ecbplus", "gvc/test.jsonl.gz"))
    assert conll(evaluate(resolver, ecbplus)) == published("**ECB+ test**, `gold-mentions`", column)
    assert conll(evaluate(resolver, gvc)) == published("**GVC test**, gold mentions", column)


@pytest.mark.slow
@pytest.mark.parametrize("protocol", ["no-singletons", "end-to-end"])
def test_the_other_protocols_of_ecbplus(shared_data, protocol):
    scored = evaluate(graphcoref.load(), load_corpus(shared_data / "ecbplus"), protocol=protocol)
    assert conll(scored) == published(f"`{protocol}`", 0)
