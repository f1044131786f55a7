"""The interface of a clusterer."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from torch import nn

from graphcoref.graphs.cluster.graph import ClusterGraph

Policy = Callable[[ClusterGraph], np.ndarray]


@dataclass(frozen=True)
class Step:
    """A state of the cluster graph, and what the policy made of it."""

    graph: ClusterGraph
    scores: np.ndarray  # (edges,) merge probabilities
    contracted: np.ndarray  # indices of the edges that are contracted next; none in the last step


class Clusterer(nn.Module, ABC):
    """Drives contraction. Keyword arguments of the constructor are options in the config."""

    @abstractmethod
    def steps(self, graph: ClusterGraph, policy: Policy, thresholds: np.ndarray) -> Iterator[Step]:
        """Every state from `graph` to the final one. `thresholds` has an item for each kind.

        No step joins the two mentions of a row of `graph.barred`.
        """

    def forward(self, graph: ClusterGraph, policy: Policy, thresholds: np.ndarray) -> Step:
        """The final state."""
        return final(self.steps(graph, policy, thresholds))


def final(steps: Iterable[Step]) -> Step:
    """The last of some steps. The others are dropped as they come."""
    return deque(steps, maxlen=1)[0]
