import tracemalloc

import numpy as np
import pytest
import torch

import graphcoref
from graphcoref.evaluation import load_corpus
from graphcoref.parsers import load_parser
from graphcoref.testing.corpus import write_toy_corpus
from graphcoref.training import examples
from graphcoref.training.episodes import Episode


@pytest.fixture(scope="module")
def model():
    return graphcoref.load().model


@pytest.fixture(scope="module")
def articles(model, tmp_path_factory):
    corpus = load_corpus(write_toy_corpus(tmp_path_factory.mktemp("corpus") / "toy.jsonl"))
    return examples.make_examples(model, load_parser(), corpus)


@pytest.fixture(scope="module")
def data(model, articles):
    return examples.make_dataset(model, articles)


def test_a_selection_has_the_rows_of_its_documents_without_a_copy_of_them(data):
    documents = np.arange(1, len(data.examples))
    tracemalloc.start()
    chosen = data.select(documents)
    taken = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()

    rows = data.table["document"] > 0
    assert taken < sum(column.nbytes for column in data.table.columns.values()) / 10
    assert chosen.table.columns.keys() == data.table.columns.keys()
    assert np.array_equal(chosen.table["span"], data.table["span"][rows])
    assert np.array_equal(chosen.table["document"], data.table["document"][rows] - 1)


def test_reading_an_article_at_a_time_gives_the_same_table(model, articles, data, monkeypatch):
    monkeypatch.setattr(examples, "READ_TOKENS", 1)
    table = examples.make_dataset(model, articles).table
    assert np.array_equal(table.arguments, data.table.arguments)
    assert (table.terms != data.table.terms).nnz == 0
    for name in ("document", "start", "chain", "chain_words", "article_places"):
        assert np.array_equal(table[name], data.table[name])


@pytest.mark.parametrize("value", [0.3, 1e6])
def test_an_episode_keeps_evidence_of_any_size(model, data, value, monkeypatch):
    story = model.pairs.evidence.each[0]
    monkeypatch.setattr(story, "forward", lambda pairs: dict.fromkeys(story.columns, value))
    evidence = Episode(data, "", model.config).candidates(model.pairs).edata["evidence"]
    assert evidence.dtype == torch.float32
    assert evidence[0, 0] == pytest.approx(value, rel=1e-3)
