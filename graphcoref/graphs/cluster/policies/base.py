"""The interface of a merge policy."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from graphcoref.graphs import DGLGraph
from graphcoref.graphs.cluster.graph import ClusterGraph, Sums
from graphcoref.graphs.table import MentionTable


class MergePolicy(nn.Module, ABC):
    """Says which clusters belong together. Keyword arguments are options in the config."""

    # The names of the inputs that its weights read. A stored model is refused if they change.
    columns: Sequence[str] = ()

    def sums(self, table: MentionTable) -> Sums:
        """Rows (mentions, ...) that contraction should add up, to be read from `graph.sums`."""
        return {}

    @abstractmethod
    def forward(self, graph: ClusterGraph) -> np.ndarray:
        """For each coreference edge (edges,), the probability that it should be contracted."""


@dataclass(frozen=True)
class Observation:
    """What a learned policy sees of one state. Training keeps these, and not the states."""

    chosen: np.ndarray  # (edges seen,) indices into the state's edges; the others score zero
    pairs: Tensor  # (edges seen, 2)
    kinds: Tensor  # (edges seen,)
    edges: Tensor  # (edges seen, features)
    graph: DGLGraph | None = None  # the homogeneous view, with `features` on its nodes


class LearnedPolicy(MergePolicy):
    """A policy that is trained on the states that contraction reaches."""

    @abstractmethod
    def observe(self, graph: ClusterGraph) -> Observation:
        """The part of the work that has no parameters."""

    @abstractmethod
    def logits(self, observation: Observation) -> Tensor:
        """A logit (edges seen,) for each edge of the observation."""

    def forward(self, graph: ClusterGraph) -> np.ndarray:
        """A merge probability for each edge (edges,)."""
        observation = self.observe(graph)
        scores = np.zeros(len(graph.edges), dtype=np.float32)
        with torch.no_grad():
            scores[observation.chosen] = self.logits(observation).sigmoid().numpy()
        return scores
