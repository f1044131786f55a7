"""Neural Clustering (Tanner 2019, 4.4) on sparse edges."""

import numpy as np
import torch
from torch import Tensor

from graphcoref.data import KINDS
from graphcoref.graphs.candidate.scorers.heads import HeadPerKind
from graphcoref.graphs.cluster.graph import ClusterGraph
from graphcoref.graphs.cluster.policies.base import LearnedPolicy, Observation
from graphcoref.registry import policies

# An edge whose best mention pair scores below this is not worth a look.
MIN_PAIR_SCORE = 0.03
STATISTICS = (
    *("lowest", "mean", "highest", "lowest_odds", "mean_odds", "highest_odds"),
    *("share_scored", "smaller_size", "larger_size"),
)
MEAN = STATISTICS.index("mean")


@policies.register("neural")
class NeuralClustering(LearnedPolicy):
    """A perceptron over an edge's statistics, none of which depends on the collection's size."""

    columns = STATISTICS

    def __init__(self, *, hidden: int = 32) -> None:
        super().__init__()
        self.head = HeadPerKind(input_width=len(STATISTICS), hidden=hidden, kinds=len(KINDS))

    def observe(self, graph: ClusterGraph) -> Observation:
        """The statistics of the edges that stand a chance."""
        chosen = np.flatnonzero(graph.edges.highest >= MIN_PAIR_SCORE)
        return observation(graph, chosen, statistics(graph, chosen))

    def logits(self, observation: Observation) -> Tensor:
        """A logit for each edge seen."""
        return self.head(observation.edges, observation.kinds)


def statistics(graph: ClusterGraph, chosen: np.ndarray) -> list[np.ndarray]:
    """The STATISTICS of the chosen edges."""
    edges = graph.edges
    scores = [edges.lowest[chosen], edges.mean[chosen], edges.highest[chosen]]
    odds = [np.log((score + 1e-3) / (1 - score + 1e-3)) / 3 for score in scores]
    sizes = graph.sizes[edges.pairs[chosen]]
    smaller, larger = np.minimum(*sizes.T), np.maximum(*sizes.T)
    # A mention has only so many candidates, and no training chain is much longer than this.
    scored = edges.count[chosen] / (smaller * larger.clip(max=30))
    return [*scores, *odds, scored.clip(max=1), *np.log(np.clip([smaller, larger], 1, 50)) / 2]


def observation(graph: ClusterGraph, chosen: np.ndarray, rows: list[np.ndarray]) -> Observation:
    """Packs one array (edges seen,) for each feature."""
    pairs = graph.edges.pairs[chosen]
    features = torch.from_numpy(np.array(rows, dtype=np.float32)).T.contiguous()
    kinds = torch.from_numpy(graph.kinds[pairs[:, 0]])
    return Observation(chosen, torch.from_numpy(pairs), kinds, features)
