"""The thesis's trained baselines (Tanner 2019, 4.3.5). Both classify |a − b|."""

from itertools import pairwise

from pydantic import NonNegativeFloat, NonNegativeInt, PositiveInt
from torch import Tensor, nn

from graphcoref.graphs import DGLGraph, dgl
from graphcoref.papers.scorers.mention_pairs import Comparer, MentionPairModel
from graphcoref.registry import scorers


@scorers.register("ffnn")
class FFNN(MentionPairModel):
    """A perceptron with ReLU layers of the `hidden` sizes, trained by cross-entropy."""

    def __init__(
        self,
        *,
        width: int,
        hidden: tuple[PositiveInt, ...] = (300, 100),
        context: NonNegativeInt = 0,
        negatives: PositiveInt = 5,
        members: PositiveInt = 1,
    ) -> None:
        sizes = (width * (2 * context + 1), *hidden)
        super().__init__(
            lambda _: Perceptron(sizes), context=context, negatives=negatives, members=members
        )


@scorers.register("svm")
class SVM(MentionPairModel):
    """A linear support vector machine in its primal form."""

    def __init__(
        self,
        *,
        width: int,
        penalty: NonNegativeFloat = 0.01,
        context: NonNegativeInt = 0,
        negatives: PositiveInt = 5,
    ) -> None:
        size = width * (2 * context + 1)
        super().__init__(lambda _: Hyperplane(size, penalty), context=context, negatives=negatives)


class Perceptron(Comparer):
    """Layers of the given sizes, then one logit."""

    def __init__(self, sizes: tuple[int, ...]) -> None:
        super().__init__()
        hidden = (nn.Sequential(nn.Linear(*shape), nn.ReLU()) for shape in pairwise(sizes))
        self.hidden, self.output = nn.Sequential(*hidden), nn.Linear(sizes[-1], 1)

    def logits(self, graph: DGLGraph, matrices: Tensor) -> Tensor:
        """A logit for each edge (edges,)."""
        vectors = matrices.flatten(1)
        return self.output(self.hidden(dgl.ops.u_sub_v(graph, vectors, vectors).abs())).flatten()

    def forward(self, graph: DGLGraph, matrices: Tensor) -> Tensor:
        """A probability for each edge (edges,)."""
        return self.logits(graph, matrices).sigmoid()

    def loss(self, graph: DGLGraph, matrices: Tensor, same: Tensor) -> Tensor:
        """Cross-entropy."""
        return nn.functional.binary_cross_entropy_with_logits(self.logits(graph, matrices), same)


class Hyperplane(Perceptron):
    """No hidden layer, and a margin instead of a likelihood."""

    def __init__(self, size: int, penalty: float) -> None:
        super().__init__((size,))
        self.penalty = penalty

    def loss(self, graph: DGLGraph, matrices: Tensor, same: Tensor) -> Tensor:
        """mean max(1 − y f, 0)² + penalty / 2 · ‖w‖², where y is 1 or −1."""
        shortfall = (1 - (2 * same - 1) * self.logits(graph, matrices)).relu()
        return shortfall.square().mean() + self.penalty / 2 * self.output.weight.square().sum()
