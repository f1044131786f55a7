"""What is fitted last: the thresholds on dev, and the confidence."""

from collections.abc import Sequence
from functools import singledispatch
from statistics import fmean

import numpy as np
import torch
from torch import nn

from graphcoref.config.schema import Schedule
from graphcoref.data import KINDS
from graphcoref.evaluation.metrics.bootstrap import resampled, tally, whole_score
from graphcoref.evaluation.metrics.calibration import true_shares
from graphcoref.graphs.cluster.clusterers import Clusterer, Step
from graphcoref.graphs.cluster.clusterers.base import final
from graphcoref.graphs.cluster.policies import LearnedPolicy
from graphcoref.model.model import Model
from graphcoref.progress import track
from graphcoref.training.examples import UNKNOWN
from graphcoref.training.loop import Trainer
from graphcoref.training.scoring import Scored

# In the order that wins ties: even odds, and then the most careful.
PROBABILITIES = np.array([0.5, 0.7, 0.6, 0.4, 0.3])
CALIBRATION = Schedule(epochs=4, learning_rate=0.02, weight_decay=0)

ByCorpus = dict[str, dict[str, np.ndarray]]  # for each corpus, the `tally` of its stories
Tallies = dict[str, ByCorpus]  # by kind


def cluster(model: Model, scored: Scored, thresholds: np.ndarray) -> Step:
    """The final state of a scored collection."""
    return final(model.cluster(scored.table, scored.edges, thresholds))


def dev_tallies(model: Model, dev: Scored, thresholds: np.ndarray) -> Tallies:
    """The tallies of each kind that the model resolves, in each corpus that has labels for it."""
    labels = cluster(model, dev, thresholds).graph.labels
    tallies: Tallies = {}
    for kind in model.config.kinds:
        own = (dev.table["kind"] == KINDS.index(kind)) & (dev.chains != UNKNOWN)
        for corpus in np.unique(dev.corpora[own]).tolist():
            rows = own & (dev.corpora == corpus)
            found = tally(dev.chains[rows], labels[rows], dev.stories[rows])
            tallies.setdefault(kind, {})[corpus] = found
    return tallies


@singledispatch
def tune_thresholds(clusterer: Clusterer, model: Model, dev: Scored) -> None:
    """Sets the thresholds that the config leaves open by their CoNLL F1 on dev."""
    if set(model.config.kinds) <= set(model.config.thresholds):
        return
    # A learned policy gives probabilities; a linkage gives whatever the scorer's scale is.
    learned = isinstance(model.policy, LearnedPolicy)
    grid = PROBABILITIES if learned else np.linspace(0.05, 0.95, 19)
    trials = [dev_tallies(model, dev, np.full(len(KINDS), t)) for t in track(grid, "Thresholds")]
    for kind in trials[0].keys() - model.config.thresholds.keys():
        own = [trial[kind] for trial in trials]
        best = surest_gain(own) if learned else np.argmax(list(map(_mean, own)))
        model.thresholds[KINDS.index(kind)] = grid[best]


def surest_gain(trials: Sequence[ByCorpus]) -> int:
    """The trial that gains most over the first in four resamples of five, or else the first."""
    scores = np.mean([resampled([each[corpus] for each in trials]) for corpus in trials[0]], axis=0)
    return int(np.quantile(scores - scores[0], 0.2, axis=1).argmax())


def _mean(corpora: ByCorpus) -> float:
    return fmean(map(whole_score, corpora.values()))


def train_calibrator(model: Model, unseen: Sequence[Scored], trainer: Trainer) -> None:
    """Fits confidence to the clusters that the model makes of pairs that its scorer never saw."""

    def batches() -> list[tuple[torch.Tensor, ...]]:
        scored = Scored.side_by_side(unseen)
        last = cluster(model, scored, model.thresholds.numpy())
        rows = torch.from_numpy(np.flatnonzero(scored.chains != UNKNOWN))
        shares = torch.from_numpy(true_shares(last.graph.labels, scored.chains)).float()
        features = model.calibrator.inputs(scored.edges, last)
        picks = torch.randint(len(rows), (100, 512), generator=torch.Generator().manual_seed(0))
        return [(features[batch], shares[batch]) for batch in rows[picks]]

    def loss(batch: tuple[torch.Tensor, ...]) -> torch.Tensor:
        return nn.functional.binary_cross_entropy_with_logits(model.calibrator(batch[0]), batch[1])

    trainer = trainer.with_cache_key(model.thresholds.tolist())
    trainer.fit("confidence", model.calibrator, CALIBRATION, batches, loss)
