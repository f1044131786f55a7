"""The interface of a pair scorer."""

from abc import ABC, abstractmethod

import torch
from torch import Tensor, nn

from graphcoref.graphs import DGLGraph
from graphcoref.graphs.dependency.batch import MentionBatch
from graphcoref.graphs.table import MentionTable


class PairScorer(nn.Module, ABC):
    """Scores candidate pairs in two steps: each mention alone, then each pair.

    The constructor may ask for `input_width` (of the token features), `width` (of the encoder's
    states) and `evidence_width`; its other keyword arguments are options in the config.
    """

    # Set this to find the untrained comparison of each pair in `graph.edata["evidence"]`. A
    # scorer that does not ask for `evidence_width` gets the default groups' 122 columns.
    reads_evidence = False

    def embed(self, batch: MentionBatch, inputs: Tensor, states: Tensor) -> dict[str, Tensor]:
        """Rows (mentions, ...) from the tokens' features and states, which are then dropped."""
        return {}

    @abstractmethod
    def forward(self, graph: DGLGraph, table: MentionTable, embedded: dict[str, Tensor]) -> Tensor:
        """For each edge (edges,), the logit that its two mentions corefer."""

    def loss(
        self, graph: DGLGraph, table: MentionTable, embedded: dict[str, Tensor], chains: Tensor
    ) -> Tensor:
        """What training minimises. `chains` (mentions,) numbers the gold chains; -1 is unknown."""
        same, known = edge_labels(graph, chains)
        logits = self(graph, table, embedded)[known]
        total = nn.functional.binary_cross_entropy_with_logits(logits, same[known], reduction="sum")
        return total / max(len(logits), 1)


def edge_labels(graph: DGLGraph, chains: Tensor) -> tuple[Tensor, Tensor]:
    """For each edge (edges,): 1.0 if its mentions corefer, and whether that is known."""
    one, other = (chains[ends] for ends in graph.edges())
    return (one == other).float(), torch.minimum(one, other) >= 0
