"""The first release's `default`, against what it computed then. Never write these files again."""

import json
from pathlib import Path

import numpy as np
import pytest

import graphcoref
from graphcoref.formats import as_documents
from graphcoref.graphs.candidate.stories import Stories
from tests.stored.helpers import assert_same_mentions

HERE = Path(__file__).parent
STORED = json.loads((HERE / "default-1-scores.json").read_bytes())


@pytest.fixture(scope="module")
def model():
    return graphcoref.load(HERE / "default-1")


def test_every_column_of_evidence_keeps_its_place_and_meaning(model):
    _, table = model.read(as_documents(STORED["documents"]))
    pairs = np.array(STORED["evidence"]["pairs"])
    evidence = model.model.pairs.evidence(pairs, table, Stories(table.terms)).edata["evidence"]
    np.testing.assert_allclose(evidence, STORED["evidence"]["rows"], atol=0.005)


def test_every_round_of_the_policy_has_its_scores_and_merges(model):
    steps = model.graphs(STORED["documents"]).steps
    for step, stored in zip(steps, STORED["rounds"], strict=True):
        pairs = step.graph.edges.pairs
        scores = dict(zip(map(tuple, pairs.tolist()), step.scores, strict=True))
        found = [scores[tuple(pair)] for pair in stored["pairs"]]
        assert found == pytest.approx(stored["scores"], abs=0.005)
        assert sorted(pairs[step.contracted].tolist()) == sorted(stored["contracted"])


def test_mentions_have_their_types_chains_and_confidence(model):
    assert_same_mentions(model, STORED)


def test_a_name_leans_to_its_gender(model):
    [document], table = model.read(as_documents(["Maria Lund married Peter Holm in Lima."]))
    names = (document.text[mention.start : mention.end] for mention in document.mentions)
    leaning = dict(zip(names, table["gender"], strict=True))
    assert leaning["Maria Lund"] < 0 < leaning["Peter Holm"]
