"""Single linkage in one step, as CORE needs it for a million pairs."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor

from graphcoref.config.schema import Share
from graphcoref.data import KINDS
from graphcoref.graphs.cluster.clusterers import contraction
from graphcoref.graphs.cluster.clusterers.base import Clusterer, Policy, Step
from graphcoref.graphs.cluster.edges import highest
from graphcoref.graphs.cluster.graph import ClusterGraph
from graphcoref.papers.scorers.lemma_keys import lemma_delta_scores
from graphcoref.registry import clusterers


@clusterers.register("connected")
class Connected(Clusterer):
    """Contracts all the edges that reach the threshold at once. It is meant for `single`.

    With `lemma_delta`, it starts from the clusters of lemma-δ; a `delta` left out is tuned.
    """

    delta: Tensor  # (kinds,)

    def __init__(self, *, lemma_delta: bool = False, delta: Share | None = None) -> None:
        super().__init__()
        self.lemma_delta, self.tunable = lemma_delta, lemma_delta and delta is None
        self.register_buffer("delta", torch.full((len(KINDS),), 0.5 if delta is None else delta))

    def steps(self, graph: ClusterGraph, policy: Policy, thresholds: np.ndarray) -> Iterator[Step]:
        """Every state from `graph` to the final one."""
        if self.lemma_delta:
            for step in _connect(graph, lemma_delta_policy, self.delta.numpy()):
                if len(step.contracted):
                    yield step
            graph = step.graph
        yield from _connect(graph, policy, thresholds)


def _connect(graph: ClusterGraph, policy: Policy, thresholds: np.ndarray) -> Iterator[Step]:
    if len(graph.barred):
        # Barred mentions could meet through others, unless clusters merge two at a time.
        yield from contraction.Contraction().steps(graph, policy, thresholds)
        return
    while True:
        scores, needed = policy(graph), thresholds[graph.kinds[graph.edges.pairs[:, 0]]]
        ready = np.flatnonzero((scores >= needed) & (scores > 0))
        yield Step(graph, scores, ready)
        if not len(ready):
            return
        graph = graph.contract(graph.edges.pairs[ready])


def lemma_delta_policy(graph: ClusterGraph) -> np.ndarray:
    """For each edge (edges,), the best lemma-δ score between the mentions of its two clusters."""
    lemmas = graph.table["lemma"]
    mentions = np.argwhere(np.triu(lemmas[:, None] == lemmas, k=1))
    codes = np.sort(graph.labels[mentions], axis=1) @ [len(graph), 1]
    best = highest(codes, lemma_delta_scores(graph.table, mentions), len(graph) ** 2)
    return best[graph.edges.pairs @ [len(graph), 1]]
