"""The thesis's conjoined CNN, which learns a distance (Tanner 2019, 4.3 and 5.2)."""

from typing import Literal

import torch
from pydantic import NonNegativeInt, PositiveInt
from torch import Tensor, nn

from graphcoref.config.schema import Share
from graphcoref.graphs import DGLGraph, dgl
from graphcoref.graphs.candidate.scorers.conjoined import ConjoinedCNN
from graphcoref.graphs.dependency.batch import MentionBatch
from graphcoref.papers.scorers.mention_pairs import Comparer, MentionPairModel, Scope
from graphcoref.papers.scorers.paths import Subset
from graphcoref.registry import scorers

MARGIN = 1.0
FARTHEST = 2 * MARGIN  # a score is 1 − distance / FARTHEST, so that each gives back the other
DROPOUT = 0.4

Dropout = Share | dict[Scope, Share]
DropoutPlace = Literal["dense", "pooling"]


@scorers.register("contrastive-ccnn")
class ContrastiveCCNN(MentionPairModel):
    """d = ‖CNN(a) − CNN(b)‖, trained by the contrastive loss.

    The CNN reads the encoder's states, then the last `beside` numbers of the token features.
    `dropout` is one rate, or one for each scope. See `ThesisCNN` for `dropout_before` and `gates`.
    """

    def __init__(
        self,
        *,
        width: int,
        input_width: int,
        beside: NonNegativeInt = 0,
        kernels: PositiveInt = 32,
        size: PositiveInt = 64,
        dropout: Dropout = DROPOUT,
        dropout_before: DropoutPlace = "dense",
        context: NonNegativeInt = 0,
        gates: bool = False,
        negatives: PositiveInt = 5,
        members: PositiveInt = 1,
        subset: Subset = "all",
    ) -> None:
        self.beside = min(beside, input_width)
        sizes = {"rows": 2 * context + 1, "width": width + self.beside, "kernels": kernels}

        def twin(scope: Scope) -> Twin:
            rate = dropout.get(scope, DROPOUT) if isinstance(dropout, dict) else dropout
            return Twin(
                ThesisCNN(
                    size=size, dropout=rate, dropout_before=dropout_before, gates=gates, **sizes
                )
            )

        super().__init__(twin, context=context, negatives=negatives, members=members, subset=subset)

    def embed(self, batch: MentionBatch, inputs: Tensor, states: Tensor) -> dict[str, Tensor]:
        """The mentions' matrices."""
        if self.beside:
            states = torch.cat([states, inputs[:, -self.beside :]], dim=1)
        return super().embed(batch, inputs, states)


class ThesisCNN(ConjoinedCNN):
    """The conjoined CNN, with dropout before the "dense" layer or before the "pooling".

    With `gates`, the rows' convolved maps are added up: the mention's as it is, and each of the
    context's times a learned gate that starts at 0. So it starts as the network without context.
    """

    def __init__(
        self, *, dropout: float, dropout_before: DropoutPlace, gates: bool, rows: int, **sizes: int
    ) -> None:
        super().__init__(rows=1 if gates else rows, dropout=dropout, **sizes)
        self.dropout_before = dropout_before
        self.gates = nn.Parameter(torch.zeros(rows - 1)) if gates and rows > 1 else None

    def forward(self, matrices: Tensor) -> Tensor:
        """Maps mentions (mentions, rows, width) to embeddings (mentions, size)."""
        *_, pool, flatten, dropout, dense = self.network
        maps = self.network[:4](matrices.unsqueeze(1))
        if self.gates is not None:
            before, after = self.gates.chunk(2)
            maps = torch.cat([before, before.new_ones(1), after]).unsqueeze(0) @ maps
        maps = pool(dropout(maps)) if self.dropout_before == "pooling" else dropout(pool(maps))
        return dense(flatten(maps))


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
