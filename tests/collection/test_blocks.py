import json
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphcoref import Document, Result
from graphcoref.collection.blocks import Limits, split_into_blocks, unit
from graphcoref.collection.constraints import CollectionConstraints
from graphcoref.collection.partition import Partition
from graphcoref.formats import Corrections
from graphcoref.formats.writers.json import write_json
from graphcoref.graphs.candidate import neighbours
from graphcoref.model.outcome import Linking
from tests.collection.index.helpers import chain_of, chains, demo, key, resolver

# Each of the demo's articles is a block of its own.
TINY = Limits(exact=0, block=42, chunk=1000)


@cache
def in_blocks():
    return resolver(TINY).resolve(demo())


def stories(count, size):
    generator = np.random.default_rng(0)
    truth = generator.permutation(np.arange(count).repeat(size))
    vectors = generator.normal(size=(count, 256))[truth] + generator.normal(size=(len(truth), 256))
    return unit(vectors).astype(np.float32), truth


@pytest.mark.parametrize(("size", "pieces"), [(8, 1), (90, 6)])
def test_blocks_respect_the_cap_and_cut_only_stories_that_exceed_it(size, pieces):
    vectors, truth = stories(12, size)
    blocks = split_into_blocks(vectors, np.full(len(truth), 100), Limits(exact=0, block=3000))
    assert sorted(np.concatenate(blocks)) == list(range(len(truth)))
    assert max(map(len, blocks)) <= 30
    assert max(sum(story in truth[block] for block in blocks) for story in range(12)) <= pieces


def test_a_large_search_finds_nearly_what_an_exact_one_does(monkeypatch):
    vectors, _ = stories(100, 20)
    exact = np.argsort(-vectors @ vectors.T, axis=1)[:, 1:6]
    monkeypatch.setattr(neighbours, "EXACT_PAIRS", 0)
    pairs = neighbours.nearest(vectors, 5)
    assert sum(other in exact[one] for one, other in pairs) > 0.95 * exact.size


def test_a_story_and_its_names_stay_together_across_blocks():
    result = Result.from_dict(in_blocks().to_dict())
    for words in ("earthquake", "Brightwell"):
        found = [each for each in result.mentions if each.text.startswith(words)]
        assert len({each.document for each in found}) > 1
        assert any(
            len({each.document for each in found if each.chain == chain.id}) > 1
            for chain in result.chains
        )
    assert len(result.links) == len(result.mentions) - len(result.chains)


def test_blocks_do_not_depend_on_order_or_ids():
    names = {each.id: f"n{-number}" for number, each in enumerate(demo())}
    other = resolver(TINY).resolve([replace(each, id=names[each.id]) for each in demo()[::-1]])
    renamed = {
        frozenset(place._replace(document=names[place.document]) for place in chain)
        for chain in chains(in_blocks())
    }
    assert chains(other) == renamed


def test_corrections_hold_across_blocks():
    result = in_blocks()
    spread = max(result.chains, key=lambda chain: len({m.document for m in chain.mentions}))
    apart = (key(spread.mentions[0]), key(spread.mentions[-1]))
    events = [each for each in result.mentions if each.kind == "event" and each.chain != spread.id]
    together = (key(events[0]), key(events[-1]))
    assert apart[0].document != apart[1].document
    assert events[0].chain != events[-1].chain
    corrections = Corrections(must_link=(together,), cannot_link=(apart,))
    found = chain_of(resolver(TINY).resolve(demo(), corrections=corrections))
    assert found[apart[0]] != found[apart[1]]
    assert found[together[0]] == found[together[1]]


def test_empty_documents_and_copies_survive_blocking():
    first = demo()[0]
    documents = [Document("empty", ""), first, replace(first, id="copy"), demo()[5]]
    found = chain_of(resolver(Limits(exact=0, block=1, chunk=1)).resolve(documents))
    copied = [place for place in found if place.document == "copy"]
    assert copied
    assert all(found[place] == found[place._replace(document=first.id)] for place in copied)


def test_no_chain_leaves_its_document_if_that_is_the_scope():
    result = resolver(TINY).resolve(demo()[:3], scope="document")
    assert {len({each.document for each in chain.mentions}) for chain in result.chains} == {1}


PAIRS = st.lists(st.tuples(st.integers(0, 7), st.integers(0, 7)), max_size=8)


@given(proposed=PAIRS, barred=PAIRS)
def test_links_of_separate_blocks_are_dropped_only_to_obey_a_cannot_link(proposed, barred):
    barred = np.array([pair for pair in barred if pair[0] != pair[1]], dtype=int).reshape(-1, 2)
    proposed = [np.array(sorted(pair)) for pair in proposed if pair[0] != pair[1]]
    start = replace(Linking.empty(), labels=np.arange(8), confidence=np.zeros(8))
    joined = Linking(np.zeros(2, dtype=int), np.ones(2), np.array([[0, 1]]), np.ones(1))
    partition = Partition.obeying(start, CollectionConstraints(barred=barred))
    labels = partition.absorb([(rows, joined) for rows in proposed], fresh=0).labels
    rivals = [set(pair) for pair in labels[barred]]
    assert all(len(pair) == 2 for pair in rivals)
    assert all(len(ends := set(labels[rows])) == 1 or ends in rivals for rows in proposed)


@pytest.mark.parametrize("make", [in_blocks, lambda: Result([], [], [])])
def test_json_in_parts_adds_up_to_the_result(make):
    assert json.loads("".join(write_json(make()))) == json.loads(json.dumps(make().to_dict()))
