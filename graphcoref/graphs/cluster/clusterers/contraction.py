"""Agglomerative clustering as rounds of edge contraction."""

from collections.abc import Iterator

import numpy as np

from graphcoref.graphs.cluster.clusterers.base import Clusterer, Policy, Step
from graphcoref.graphs.cluster.graph import ClusterGraph
from graphcoref.registry import clusterers


@clusterers.register("contraction")
class Contraction(Clusterer):
    """Each round contracts every edge whose two clusters are each other's best choice.

    For single, average and complete linkage that gives the same clusters as merging one best
    pair at a time. Two options suit learned policies, whose scores move as neighbours merge:

    `pace`: the bar starts at 1 and drops this much each round, so sure merges come first.
    `growth`: a merging cluster also takes in others that chose it, up to this share of its size,
    so a chain of n mentions needs about log n rounds.
    """

    def __init__(self, *, pace: float = 1.0, growth: float = 0.0) -> None:
        super().__init__()
        self.pace = max(pace, 1e-3)
        self.growth = growth

    def steps(self, graph: ClusterGraph, policy: Policy, thresholds: np.ndarray) -> Iterator[Step]:
        """Every state from `graph` to the final one."""
        bar = 1.0
        while True:
            scores = policy(graph)
            needed = thresholds[graph.kinds[graph.edges.pairs[:, 0]]]
            ready = (scores >= needed) & (scores > 0) & self.permitted(graph)
            if not ready.any():
                yield Step(graph, scores, np.empty(0, dtype=int))
                return
            bar -= self.pace
            while bar > float(scores[ready].max()):
                bar -= self.pace
            contracted = self._choose(graph, scores, np.flatnonzero(ready & (scores >= bar)))
            yield Step(graph, scores, contracted)
            graph = graph.contract(graph.edges.pairs[contracted])

    def permitted(self, graph: ClusterGraph) -> np.ndarray:
        """Which edges (edges,) may be contracted at all."""
        barred = np.sort(graph.labels[graph.barred], axis=1)
        return ~np.isin(graph.edges.pairs @ [len(graph), 1], barred @ [len(graph), 1])

    def _choose(self, graph: ClusterGraph, scores: np.ndarray, ready: np.ndarray) -> np.ndarray:
        # Ties are scattered: broken in order, a clique of equals would lose one node a round.
        one, other = graph.edges.pairs[ready].T
        ready = ready[np.lexsort([np.sin(one * 12.9898 + other * 78.233), -scores[ready]])]
        pairs, places = graph.edges.pairs[ready], np.arange(len(ready))
        favourite = np.full(len(graph), len(ready))
        np.minimum.at(favourite, pairs.ravel(), places.repeat(2))
        chosen_by = favourite[pairs] == places[:, None]
        mutual = chosen_by.all(axis=1)
        if not self.growth:
            return ready[mutual]

        one_sided = np.flatnonzero(chosen_by.sum(axis=1) == 1)
        suitors, hubs = (
            pairs[one_sided][chosen_by[one_sided]],
            pairs[one_sided][~chosen_by[one_sided]],
        )
        # Barred clusters merge only two at a time, where `permitted` has seen the whole merge.
        welcome = mutual[favourite[hubs]] & ~np.isin(suitors, graph.labels[graph.barred])
        order = np.flatnonzero(welcome)[hubs[welcome].argsort(kind="stable")]
        hubs, sizes = hubs[order], graph.sizes[suitors[order]]
        taken = sizes.cumsum() - (sizes.cumsum() - sizes)[np.searchsorted(hubs, hubs)]
        joining = one_sided[order[taken <= self.growth * graph.sizes[hubs]]]
        return ready[np.concatenate([np.flatnonzero(mutual), joining])]
