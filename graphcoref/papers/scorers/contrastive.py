"""The thesis's conjoined CNN, which learns a distance (Tanner 2019, 4.3 and 5.2)."""

import torch
from pydantic import NonNegativeInt, PositiveInt
from torch import Tensor

from graphcoref.config.schema import Share
from graphcoref.graphs import DGLGraph, dgl
from graphcoref.graphs.candidate.scorers.conjoined import ConjoinedCNN
from graphcoref.graphs.dependency.batch import MentionBatch
from graphcoref.papers.scorers.mention_pairs import Comparer, MentionPairModel
from graphcoref.papers.scorers.paths import Subset
from graphcoref.registry import scorers

MARGIN = 1.0
FARTHEST = 2 * MARGIN  # a score is 1 − distance / FARTHEST, so that each gives back the other


@scorers.register("contrastive-ccnn")
class ContrastiveCCNN(MentionPairModel):
    """d = ‖CNN(a) − CNN(b)‖, trained by the contrastive loss.

    The CNN reads the encoder's states, then the last `beside` numbers of the token features.
    """

    def __init__(
        self,
        *,
        width: int,
        input_width: int,
        beside: NonNegativeInt = 0,
        kernels: PositiveInt = 32,
        size: PositiveInt = 64,
        dropout: Share = 0.4,
        context: NonNegativeInt = 0,
        negatives: PositiveInt = 5,
        members: PositiveInt = 1,
        subset: Subset = "all",
    ) -> None:
        self.beside = min(beside, input_width)
        shape = {"rows": 2 * context + 1, "width": width + self.beside}
        super().__init__(
            lambda: Twin(ConjoinedCNN(**shape, kernels=kernels, size=size, dropout=dropout)),
            context=context,
            negatives=negatives,
            members=members,
            subset=subset,
        )

    def embed(self, batch: MentionBatch, inputs: Tensor, states: Tensor) -> dict[str, Tensor]:
        """The mentions' matrices."""
        if self.beside:
            states = torch.cat([states, inputs[:, -self.beside :]], dim=1)
        return super().embed(batch, inputs, states)


class Twin(Comparer):
    """One CNN for both mentions of a pair."""

    def __init__(self, cnn: ConjoinedCNN) -> None:
        super().__init__()
        self.cnn = cnn

    def forward(self, graph: DGLGraph, matrices: Tensor) -> Tensor:
        """Scores (edges,) that fall in step with the distance."""
        return (1 - edge_distances(graph, self.cnn(matrices)) / FARTHEST).clamp(min=0)

    def loss(self, graph: DGLGraph, matrices: Tensor, same: Tensor) -> Tensor:
        """The contrastive loss."""
        return contrastive_loss(edge_distances(graph, self.cnn(matrices)), same)


def edge_distances(graph: DGLGraph, vectors: Tensor) -> Tensor:
    """The L² distance (edges,) between the vectors (mentions, width) of each pair. Equation 4.3."""
    return dgl.ops.u_sub_v(graph, vectors, vectors).norm(dim=1)


def contrastive_loss(distances: Tensor, same: Tensor) -> Tensor:
    """1 / 2N · Σ y d² + (1 − y) max(m − d, 0)². Equation 4.4."""
    return (same * distances**2 + (1 - same) * (MARGIN - distances).relu() ** 2).mean() / 2
