import numpy as np
import pytest

from graphcoref.evaluation.metrics import conll_f1
from graphcoref.evaluation.metrics.bootstrap import conll_of, resampled, tally


@pytest.mark.parametrize("seed", range(20))
def test_the_shares_of_the_stories_add_up_to_the_score(seed):
    gold, predicted, stories = np.random.default_rng(seed).integers([25, 18, 5], size=(60, 3)).T
    shares = tally(gold, predicted, stories)
    assert conll_of(sum(shares.values())) == pytest.approx(conll_f1(gold, predicted))


def test_systems_are_scored_on_the_same_draws():
    gold, predicted, stories = np.random.default_rng(0).integers([25, 18, 5], size=(60, 3)).T
    shares = tally(gold, predicted, stories)
    one, again, perfect = resampled([shares, shares, tally(gold, gold, stories)])
    assert one.std() > 0
    assert one.tolist() == again.tolist()
    assert perfect == pytest.approx(1)
