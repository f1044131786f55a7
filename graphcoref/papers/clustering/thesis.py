"""Neural Clustering as the thesis has it, for complete graphs (Tanner 2019, 4.4)."""

import numpy as np
import torch
from pydantic import PositiveFloat, PositiveInt
from torch import Tensor, nn

from graphcoref.graphs.cluster.graph import ClusterGraph, components
from graphcoref.graphs.cluster.policies.base import LearnedPolicy, Observation
from graphcoref.registry import policies

FEATURES = 4


@policies.register("thesis-neural")
class ThesisNeuralClustering(LearnedPolicy):
    """A perceptron over the least, mean and greatest distance of two clusters, and their share.

    One network judges clusters of one document, whose share is of that document's mentions; the
    other judges all the rest, by their share of the collection's. Each learns from `examples`
    made by Algorithm 1, where a wrong merge weighs `caution` times as much as a missed one.
    """

    def __init__(
        self, *, hidden: PositiveInt = 25, examples: PositiveInt = 4000, caution: PositiveFloat = 1
    ) -> None:
        super().__init__()
        self.examples, self.caution = examples, caution
        self.within, self.across = (
            nn.Sequential(nn.Linear(FEATURES, hidden), nn.ReLU(), nn.Linear(hidden, 1))
            for _ in range(2)
        )

    def observe(self, graph: ClusterGraph) -> Observation:
        """The four features of every edge, then whether it lies within a document."""
        edges, within = graph.edges, within_one_document(graph)
        one = edges.pairs[:, 0]

        def reachable(pairs: np.ndarray) -> np.ndarray:
            # Training lays collections side by side, so their sizes are read from the graph.
            _, parts = components(pairs, len(graph))
            return np.bincount(parts, graph.sizes)[parts[one]]

        mentions = np.where(within, reachable(edges.pairs[within]), reachable(edges.pairs))
        share = graph.sizes[edges.pairs].sum(axis=1) / mentions
        rows = [1 - edges.highest, 1 - edges.mean, 1 - edges.lowest, share, within]
        seen = (edges.pairs, graph.kinds[one], np.column_stack(rows).astype(np.float32))
        return Observation(np.arange(len(edges)), *map(torch.from_numpy, seen))

    def logits(self, observation: Observation) -> Tensor:
        """A logit for each edge."""
        return self.classify(observation.edges)

    def classify(self, rows: Tensor) -> Tensor:
        """Maps rows (edges, FEATURES + 1), as `observe` makes them, to logits (edges,)."""
        features, within = rows.split(FEATURES, dim=1)
        return torch.where(within > 0, self.within(features), self.across(features)).flatten()


def within_one_document(graph: ClusterGraph) -> np.ndarray:
    """Which edges (edges,) join two clusters that lie wholly in one and the same document."""
    starts = graph.documents.indptr
    home = np.where(np.diff(starts) == 1, graph.documents.indices[starts[:-1]], -1)
    one, other = home[graph.edges.pairs].T
    return (one == other) & (one >= 0)
