"""What is fitted last: the thresholds on dev, and the confidence."""

from collections.abc import Sequence
from functools import singledispatch
from statistics import fmean

import numpy as np
import torch
from torch import nn

from graphcoref.config.schema import Schedule
from graphcoref.data import KINDS
from graphcoref.evaluation.metrics import conll_f1
from graphcoref.evaluation.metrics.calibration import true_shares
from graphcoref.graphs.cluster.clusterers import Clusterer, Step
from graphcoref.graphs.cluster.clusterers.base import final
from graphcoref.graphs.cluster.policies import LearnedPolicy
from graphcoref.model.model import Model
from graphcoref.progress import track
from graphcoref.training.examples import UNKNOWN
from graphcoref.training.loop import Trainer
from graphcoref.training.scoring import Scored

NOISE = 0.015  # in CoNLL F1: about the gap between two seeds
CALIBRATION = Schedule(epochs=4, learning_rate=0.02, weight_decay=0)


def cluster(model: Model, scored: Scored, thresholds: np.ndarray) -> Step:
    """The final state of a scored collection."""
    return final(model.cluster(scored.table, scored.edges, thresholds))


def dev_scores(model: Model, dev: Scored, thresholds: np.ndarray) -> dict[str, float]:
    """CoNLL F1 for each kind that the model resolves and dev has labels for: the mean by corpus."""
    labels = cluster(model, dev, thresholds).graph.labels
    scores = {}
    for kind in model.config.kinds:
        own = (dev.table["kind"] == KINDS.index(kind)) & (dev.chains != UNKNOWN)
        if own.any():
            parts = [own & (dev.corpora == name) for name in np.unique(dev.corpora[own])]
            scores[str(kind)] = fmean(conll_f1(dev.chains[rows], labels[rows]) for rows in parts)
    return scores


@singledispatch
def tune_thresholds(clusterer: Clusterer, model: Model, dev: Scored) -> None:
    """Sets the thresholds that the config leaves open to those with the best CoNLL F1 on dev."""
    if set(model.config.kinds) <= set(model.config.thresholds):
        return
    # A learned policy gives probabilities; a linkage gives whatever the scorer's scale is.
    learned = isinstance(model.policy, LearnedPolicy)
    grid = np.linspace(0.3, 0.7, 5) if learned else np.linspace(0.05, 0.95, 19)
    trials = [dev_scores(model, dev, np.full(len(KINDS), t)) for t in track(grid, "Thresholds")]
    for kind in trials[0].keys() - model.config.thresholds.keys():
        scores = np.array([trial[kind] for trial in trials])
        model.thresholds[KINDS.index(kind)] = (
            safest(grid, scores) if learned else grid[scores.argmax()]
        )


def safest(grid: np.ndarray, scores: np.ndarray) -> float:
    """Dev is small: of the probabilities that it hardly tells apart, the nearest to even odds."""
    good = np.flatnonzero(scores >= scores.max() - NOISE)
    return grid[min(good, key=lambda at: (round(abs(grid[at] - 0.5), 6), -scores[at]))]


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
