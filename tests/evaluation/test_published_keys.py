from functools import cache

import pytest

from graphcoref.evaluation import evaluate, get_protocol
from graphcoref.evaluation.comparison import chains_of
from graphcoref.formats import yang2015
from graphcoref.formats.conll_keys import read_blocks
from tests.evaluation.helpers import SameWord, cached_ecbplus

read_yang2015 = yang2015.read_yang2015


class Replay(SameWord):
    """Gives back stored chains."""

    def __init__(self, stored):
        super().__init__()
        self.labels = {
            (each.document.text, span.start, span.end): chain
            for each in stored
            for span, chain in zip(each.document.mentions, each.chains, strict=True)
            if span.kind == "event"
        }

    def label(self, document, span):
        return self.labels[document.text, span.start, span.end]


@pytest.fixture
def corpus(shared_data):
    return cached_ecbplus(shared_data / "ecbplus")


@cache
def aligned(path):
    return read_yang2015(path, cached_ecbplus(path.parent.parent / "ecbplus"))


@pytest.fixture
def align_once(monkeypatch):
    monkeypatch.setattr(yang2015, "read_yang2015", lambda path, corpus: aligned(path))


def test_the_key_of_core_has_the_chain_sizes_of_the_papers_keys(corpus, shared_data):
    (whole,) = evaluate(SameWord(), corpus, protocol="core").comparisons["event"]
    for suffix, parts in (("", [whole]), ("_WITHINDOC_", whole.by_document())):
        name = f"ecb_plus_events_test_mention_based{suffix}.key_conll"
        (key,) = read_blocks(shared_data / "scorer-cases/core2018" / name).values()
        sizes = [len(chain) for part in parts for chain in chains_of(part.key)]
        assert sorted(sizes) == sorted(map(len, key.chains.values()))


def test_the_chains_of_ecbplus_are_perfect_against_the_aligned_key(corpus, align_once):
    evaluation = evaluate(Replay(corpus), corpus, protocol="tanner-gold")
    assert evaluation.notes == ("3290 of 3290 key mentions were found in ECB+.",)
    assert sum(len(chains_of(each.key)) for each in evaluation.comparisons["event"]) == 486
    assert evaluation.scores["event"].conll == evaluation.within_document["event"].conll == 1


def test_the_labels_that_tanner_trains_on_are_of_the_same_sort_as_its_key(corpus):
    test = get_protocol("tanner").split(corpus, "test")
    chains = [(each.subtopic, chain) for each in test for chain in each.chains]
    assert (len(chains), len(set(chains))) == (3290, 486)


@pytest.mark.parametrize(("protocol", "published"), [("tanner", 0.576), ("tanner-filtered", 0.630)])
def test_replaying_hddcrp_gives_its_score(corpus, shared_data, align_once, protocol, published):
    stored = aligned(shared_data / "yang2015/predict.CD.semeval.txt.gz")
    evaluation = evaluate(Replay(stored.documents), corpus, protocol=protocol)
    # Aligning by words wins back the mentions that shifted tokens cost it in 39ecbplus.
    assert published <= evaluation.scores["event"].conll <= published + 0.005


def test_the_rule_of_tanner_repeated_gives_the_thesis_its_smaller_key(
    corpus, shared_data, align_once
):
    stored = aligned(shared_data / "yang2015/predict.CD.semeval.txt.gz")
    found = evaluate(Replay(stored.documents), corpus, protocol="tanner-repeated")
    chains = [chain for each in found.comparisons["event"] for chain in chains_of(each.key)]
    assert (sum(map(len, chains)), len(chains)) == (1886, 228)
    assert all(each.response.keys() <= each.key.keys() for each in found.comparisons["event"])
    assert len(found.result.mentions) == 3109  # the model is not told which mentions count
