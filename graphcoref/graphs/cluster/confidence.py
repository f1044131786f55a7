"""How sure the model is of each mention's place in its chain."""

import numpy as np
import torch
from torch import Tensor, nn

from graphcoref.graphs.cluster.clusterers import Step
from graphcoref.graphs.cluster.edges import CoreferenceEdges, highest

FEATURES = 12


class Calibrator(nn.Module):
    """Predicts the share of its chain's other mentions that a mention really corefers with.

    For a singleton, it predicts the probability that the mention corefers with none.
    """

    def __init__(self) -> None:
        super().__init__()
        self.network = nn.Sequential(nn.Linear(FEATURES, 16), nn.Tanh(), nn.Linear(16, 1))

    def forward(self, support: Tensor) -> Tensor:
        """Maps what `support` gives (mentions, FEATURES) to logits (mentions,)."""
        return self.network(support).flatten()


def support(scored: CoreferenceEdges, final: Step) -> Tensor:
    """How the scores of mention pairs bear out the final clusters (mentions, FEATURES)."""
    labels, sizes = final.graph.labels, final.graph.sizes
    ends, scores = scored.pairs.ravel(), scored.mean.repeat(2)
    inside = np.equal(*labels[scored.pairs].T).repeat(2)

    def total(values: np.ndarray) -> np.ndarray:
        return np.bincount(ends, values, minlength=len(labels))

    mean_inside = total(scores * inside) / total(inside).clip(min=1)
    temptation = highest(final.graph.edges.pairs.ravel(), final.scores.repeat(2), len(sizes))
    columns = [
        sizes[labels] == 1,
        np.log(sizes.clip(max=50))[labels] / 2,
        mean_inside,
        highest(ends, scores * inside, len(labels)),
        highest(ends, (1 - scores) * inside, len(labels)),
        total(inside) / (sizes[labels] - 1).clip(1, 30).clip(min=total(inside)),
        (np.bincount(labels, mean_inside, minlength=len(sizes)) / sizes)[labels],
        highest(ends, scores * ~inside, len(labels)),
        np.log1p(total(scores * ~inside)),
        temptation[labels],
        final.graph.kinds[labels],
        final.graph.table["pronoun"] > 0,
    ]
    return torch.from_numpy(np.array(columns, dtype=np.float32).T)


def true_shares(labels: np.ndarray, chains: np.ndarray) -> np.ndarray:
    """What confidence should be (mentions,), given each mention's cluster and its gold chain."""
    _, cell, overlaps = np.unique(
        np.column_stack([labels, chains]), axis=0, return_inverse=True, return_counts=True
    )
    _, chain, lengths = np.unique(chains, return_inverse=True, return_counts=True)
    others = np.bincount(labels)[labels] - 1
    return np.where(others > 0, (overlaps[cell] - 1) / others.clip(min=1), lengths[chain] == 1)
