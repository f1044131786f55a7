"""The conjoined TreeLSTM: mentions are as alike as their subtrees (Tanner 2019, 5.3 and 5.4)."""

import torch
from pydantic import PositiveInt
from torch import Tensor, nn

from graphcoref.graphs import DGLGraph, dgl
from graphcoref.papers.scorers.mention_pairs import Comparer, MentionPairModel
from graphcoref.papers.scorers.paths import Subset
from graphcoref.registry import scorers


@scorers.register("tree-similarity")
class TreeSimilarity(MentionPairModel):
    """The cosine of two mentions' states, which a small network teaches the encoder to make.

    With `subset: roots` it learns from whole sentences, and otherwise from each mention's subtree.
    """

    def __init__(
        self,
        *,
        width: int,
        hidden: PositiveInt = 50,
        negatives: PositiveInt = 5,
        subset: Subset = "all",
    ) -> None:
        super().__init__(lambda _: Similarity(width, hidden), negatives=negatives, subset=subset)


class Similarity(Comparer):
    """p = softmax(W σ(W× (a ⊙ b) + W+ |a − b|)) in training (5.2); the cosine after it (5.4)."""

    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.network = nn.Sequential(
            nn.Linear(2 * width, hidden), nn.Sigmoid(), nn.Linear(hidden, 2)
        )

    def forward(self, graph: DGLGraph, matrices: Tensor) -> Tensor:
        """(1 + cosine) / 2 for each edge (edges,)."""
        units = nn.functional.normalize(matrices.flatten(1), dim=1)
        return (1 + dgl.ops.u_dot_v(graph, units, units).flatten()) / 2

    def loss(self, graph: DGLGraph, matrices: Tensor, same: Tensor) -> Tensor:
        """Equation 5.3: against a certain answer, the KL divergence is the cross-entropy."""
        states = matrices.flatten(1)
        angle = dgl.ops.u_mul_v(graph, states, states)
        distance = dgl.ops.u_sub_v(graph, states, states).abs()
        return nn.functional.cross_entropy(
            self.network(torch.cat([angle, distance], dim=1)), same.long()
        )
