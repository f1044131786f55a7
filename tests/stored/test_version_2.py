"""A narrow model of format 2, with both passes, from the toy corpus. Never write it again."""

import json
from pathlib import Path

import pytest

import graphcoref
from graphcoref.graphs.candidate.graph import pairs_of
from tests.stored.helpers import assert_same_mentions

HERE = Path(__file__).parent
STORED = json.loads((HERE / "model-2-scores.json").read_bytes())


@pytest.fixture(scope="module")
def model():
    return graphcoref.load(HERE / "model-2")


def test_both_passes_give_the_scores_that_they_gave(model):
    candidates = model.graphs(STORED["documents"]).candidates
    assert pairs_of(candidates).tolist() == STORED["pairs"]
    assert candidates.edata["score"].tolist() == pytest.approx(STORED["scores"], abs=0.005)


def test_mentions_have_their_types_chains_and_confidence(model):
    assert_same_mentions(model, STORED)
