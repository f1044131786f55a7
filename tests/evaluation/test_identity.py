"""The scoreboard's measures, on chains small enough to count by eye."""

from dataclasses import replace

import numpy as np
import pytest

from graphcoref.data import Mention, Parse, Result
from graphcoref.evaluation.alignment import align
from graphcoref.evaluation.identity import links_wrong, names_mixed, names_whole, pronouns_right
from graphcoref.evaluation.metrics.calibration import calibration_error, true_shares
from graphcoref.evaluation.scoreboard import score_result
from tests.evaluation.helpers import article

GOLD = article("d", "Ana/A met Leo/L and she/A said Ana/A told him/L that we/W like Leo/L Ana/A")
NAMES = ("Ana", "Leo")


def result(*chains):
    """Each chain lists word numbers; a pair of numbers is a longer span."""
    document = GOLD.document
    count = len(document.words)
    tags = tuple("PROPN" if word in NAMES else "X" for word in document.words)
    parse = Parse(tuple(document.words), tags, (*range(1, count), -1), ("dep",) * count)
    mentions = []
    for number, chain in enumerate(chains):
        for first, last in (item if isinstance(item, tuple) else (item, item) for item in chain):
            span = document.tokens[first][0], document.tokens[last][1]
            mentions.append(Mention(f"m{first}", "d", *span, "", "entity", str(number), 1.0))
    return Result([replace(document, parse=parse, mentions=None)], mentions, [])


def matches(*chains):
    return align([GOLD], result(*chains), kind="entity")


def test_right_chains_get_full_marks_whatever_their_spans():
    found = matches([0, 4, (5, 6), 13], [(1, 2), 8, 12], [10])
    assert (pronouns_right(found)["all"], names_mixed(found)) == ((2, 2), (0, 2))
    assert names_whole(found) == (5, 5)


def test_one_giant_chain_is_mixed_and_right_only_for_its_majority():
    found = matches([0, 2, 4, 6, 8, 10, 12, 13])
    assert (pronouns_right(found)["he/she"], names_mixed(found)) == ((1, 2), (1, 1))


def test_a_pronoun_is_wrong_if_missed_or_alone_and_uncounted_if_its_referent_has_no_name():
    shares = pronouns_right(matches([0, 6, 13], [2, 12], [4], [10]))
    assert shares == {"all": (0, 2), "he/she": (0, 2), "it/they": (0, 0), "I/we": (0, 0)}


def test_names_outside_the_largest_chain_or_missed_are_not_whole():
    assert names_whole(matches([0, 6], [13], [2])) == (3, 5)


@pytest.mark.parametrize(
    ("chains", "expected"),
    [
        ([[0, 4, 6, 13], [2, 8], [12]], (0, 4)),  # a missed link is no wrong one
        ([[0, 4, 6, 13, 2, 8, 12]], (1, 6)),
        ([[0, 2], [4, 8], [1, 3]], (3, 3)),  # "met" and "and" have no label
    ],
)
def test_a_chain_has_a_wrong_link_for_each_further_referent(chains, expected):
    assert links_wrong(matches(*chains)) == expected


def test_a_mention_without_a_label_costs_precision():
    scores = score_result([GOLD], result([0, 4, 6, 13, 3], [2, 8, 12])).scores["entity"]
    assert (scores.muc.recall, scores.muc.precision) == (1, pytest.approx(5 / 6))


def test_calibration_error_is_the_gap_within_bins():
    truth = true_shares(np.array([0, 0, 0, 1]), np.array([5, 5, 6, 7]))
    assert truth.tolist() == [0.5, 0.5, 0, 1]
    assert calibration_error(np.array([1, 1, 1, 1.0]), truth) == 0.5
    assert calibration_error(np.full(4, 0.5), truth) == 0
