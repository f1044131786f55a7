import numpy as np
import pytest

from graphcoref.training.tuning import safest


@pytest.mark.parametrize(
    ("scores", "threshold"),
    [
        ([0.70, 0.805, 0.80, 0.78, 0.70], 0.5),
        ([0.70, 0.83, 0.80, 0.82, 0.70], 0.4),
        ([0.70, 0.82, 0.80, 0.83, 0.70], 0.6),
        ([0.70, 0.71, 0.72, 0.73, 0.80], 0.7),
    ],
)
def test_a_threshold_leaves_even_odds_only_for_a_clear_gain_and_on_the_better_side(
    scores, threshold
):
    assert safest(np.linspace(0.3, 0.7, 5), np.array(scores)) == pytest.approx(threshold)
