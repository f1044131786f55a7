from itertools import combinations, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphcoref.errors import GraphcorefWarning
from graphcoref.metrics import conll_f1, score_blocks, score_chains


def chains(labels):
    return [{m for m in labels if labels[m] == label} for label in set(labels.values())]


partitions = st.dictionaries(st.integers(0, 14), st.integers(0, 4), min_size=1).map(chains)


def test_the_worked_example_of_pradhan_2014_and_moosavi_2016():
    scores = score_chains(["abc", "defg"], ["ab", "cd", "fghi"])
    expected = {
        "muc": (2 / 5, 2 / 5),
        "bcub": (35 / 84, 1 / 2),
        "ceafm": (4 / 7, 1 / 2),
        "ceafe": (1.3 / 2, 1.3 / 3),
        "blanc": ((2 / 9 + 8 / 12) / 2, (2 / 8 + 8 / 20) / 2),
        "lea": (5 / 21, 1 / 3),
        "pairwise": (2 / 9, 2 / 8),
    }
    for name, figures in expected.items():
        score = getattr(scores, name)
        assert (score.recall, score.precision) == pytest.approx(figures), name


def test_lea_credits_a_singleton_only_if_both_sides_leave_it_alone():
    lea = score_chains(["a", "b", "c"], ["a", "bc"]).lea
    assert (lea.recall, lea.precision) == pytest.approx((1 / 3, 1 / 3))


@given(partitions, partitions)
def test_ceaf_finds_the_best_of_all_alignments(key, response):
    padded = response + [set()] * (len(key) - len(response))
    alignments = [list(zip(key, p, strict=True)) for p in permutations(padded, len(key))]
    mentions = max(sum(len(k & r) for k, r in pairs) for pairs in alignments)
    entities = max(sum(2 * len(k & r) / (len(k) + len(r)) for k, r in p) for p in alignments)
    scores = score_chains(key, response)
    assert scores.ceafm.recall == pytest.approx(mentions / sum(map(len, key)))
    assert scores.ceafe.precision == pytest.approx(entities / len(response))


@given(st.lists(st.tuples(partitions, partitions), min_size=1, max_size=3))
def test_blanc_counts_pairs_within_blocks_only(blocks):
    def pairs(side, linked):
        return {
            (number, pair)
            for number, block in enumerate(blocks)
            for pair in combinations(sorted(set().union(*block[side])), 2)
            if any(set(pair) <= chain for chain in block[side]) == linked
        }

    recalls = [len(key & pairs(1, sort)) / len(key) for sort in (0, 1) if (key := pairs(0, sort))]
    assert score_blocks(blocks).blanc.recall == pytest.approx(sum(recalls) / max(len(recalls), 1))


@given(st.lists(st.tuples(st.integers(-2, 3), st.integers(0, 5))))
def test_labels_score_as_their_chains_do(rows):
    gold, predicted = [row[0] for row in rows], [row[1] for row in rows]
    expected = score_chains(chains(dict(enumerate(gold))), chains(dict(enumerate(predicted))))
    assert conll_f1(gold, predicted) == pytest.approx(expected.conll)


def test_labels_of_unequal_length_are_refused():
    with pytest.raises(ValueError, match="shapes"):
        conll_f1([0, 1], [0])


def test_one_switch_removes_singletons_from_both_sides():
    assert score_chains(["ab", "c"], ["x", "ab"], singletons=False).conll == 1


def test_all_singletons_give_muc_zero_with_a_note():
    scores = score_chains("abc", "abc")
    assert (scores.muc.f1, scores.bcub.f1) == (0, 1)
    assert "MUC is 0" in scores.notes[0]


def test_a_repeated_mention_counts_in_its_first_chain_with_a_warning():
    with pytest.warns(GraphcorefWarning, match="response repeats the mention 'b'"):
        assert score_chains(["ab", "cd"], ["ab", "bcd"]).conll == 1
