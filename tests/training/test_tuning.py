import numpy as np
import pytest

from graphcoref.evaluation.metrics.bootstrap import tally
from graphcoref.training.tuning import surest_gain

GOLD, STORIES = np.arange(80) // 4, np.arange(80) // 8


def trial(*broken):
    """Ten stories of two chains each. In the broken ones, no mention is linked."""
    return {
        "news": tally(GOLD, np.where(np.isin(STORIES, broken), 100 + np.arange(80), GOLD), STORIES)
    }


@pytest.mark.parametrize(
    ("others", "chosen"),
    [
        ([trial(4, 5, 6)], 0),  # better on the whole, but only by the luck of the stories
        ([trial(4, 5, 6), trial(0)], 2),
        ([trial(0, 1, 2, 3)], 0),
    ],
)
def test_a_threshold_leaves_even_odds_only_for_a_gain_that_resamples_bear_out(others, chosen):
    assert surest_gain([trial(0, 1, 2, 3), *others]) == chosen
