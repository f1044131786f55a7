"""The classic linkages, over the pairs that were scored."""

import numpy as np

from graphcoref.graphs.cluster.graph import ClusterGraph
from graphcoref.graphs.cluster.policies.base import MergePolicy
from graphcoref.registry import policies


@policies.register("single")
class SingleLinkage(MergePolicy):
    """Two clusters are as close as their closest mentions."""

    def forward(self, graph: ClusterGraph) -> np.ndarray:
        """The highest score of each edge."""
        return graph.edges.highest


@policies.register("average")
class AverageLinkage(MergePolicy):
    """Two clusters are as close as their mentions are on average."""

    def forward(self, graph: ClusterGraph) -> np.ndarray:
        """The mean score of each edge."""
        return graph.edges.mean


@policies.register("complete")
class CompleteLinkage(MergePolicy):
    """Two clusters are as close as their farthest mentions."""

    def forward(self, graph: ClusterGraph) -> np.ndarray:
        """The lowest score of each edge."""
        return graph.edges.lowest
