"""Each document's own clusters first, and then those across documents (Tanner 2019, 4.4.5)."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor

from graphcoref.config.schema import Share
from graphcoref.data import KINDS
from graphcoref.graphs.cluster.clusterers import contraction
from graphcoref.graphs.cluster.clusterers.base import Clusterer, Policy, Step
from graphcoref.graphs.cluster.graph import ClusterGraph
from graphcoref.papers.clustering.thesis import within_one_document
from graphcoref.registry import clusterers


@clusterers.register("two-pass")
class TwoPass(Clusterer):
    """The second pass merges only clusters that have no document in common.

    The model's thresholds stop the second pass. `within` stops the first; left out, it is tuned.
    """

    within: Tensor  # (kinds,)

    def __init__(self, *, pace: float = 1.0, within: Share | None = None) -> None:
        super().__init__()
        self.loop = contraction.Contraction(pace=pace)
        self.tunable = within is None
        self.register_buffer("within", torch.full((len(KINDS),), 0.5 if within is None else within))

    def steps(self, graph: ClusterGraph, policy: Policy, thresholds: np.ndarray) -> Iterator[Step]:
        """Every state of both passes."""
        for step in self.first_pass(graph, policy, self.within.numpy()):
            if len(step.contracted):
                yield step
        yield from self.second_pass(step.graph, policy, thresholds)

    def first_pass(self, graph: ClusterGraph, policy: Policy, bars: np.ndarray) -> Iterator[Step]:
        """The states while clusters stay inside their documents."""
        return self.loop.steps(graph, lambda now: policy(now) * within_one_document(now), bars)

    def second_pass(self, graph: ClusterGraph, policy: Policy, bars: np.ndarray) -> Iterator[Step]:
        """The states from there on."""
        return self.loop.steps(graph, lambda now: policy(now) * _share_no_document(now), bars)


def _share_no_document(graph: ClusterGraph) -> np.ndarray:
    one, other = (graph.documents[ends] for ends in graph.edges.pairs.T)
    return one.multiply(other).sum(axis=1) == 0
