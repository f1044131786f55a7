"""CORE (Kenyon-Dean, Cheung and Precup 2018): mentions as vectors that cluster well."""

import torch
from pydantic import NonNegativeFloat, PositiveInt
from torch import Tensor, nn

from graphcoref.config.schema import Share
from graphcoref.graphs import DGLGraph
from graphcoref.graphs.candidate.scorers.base import PairScorer
from graphcoref.graphs.dependency.batch import MentionBatch
from graphcoref.graphs.table import MentionTable
from graphcoref.papers.scorers.core_input import COMPARISONS, LEMMAS, SLOTS, CoreInput
from graphcoref.papers.scorers.document_axes import AXES
from graphcoref.papers.scorers.mention_pairs import EPSILON
from graphcoref.registry import scorers


@scorers.register("core-input")
class InputCosine(PairScorer):
    """The unsupervised baseline: the cosine of the inputs themselves."""

    def __init__(self, *, document_weight: NonNegativeFloat = 10.0) -> None:
        super().__init__()
        self.input = CoreInput(document_weight=document_weight)

    def embed(self, batch: MentionBatch, inputs: Tensor, states: Tensor) -> dict[str, Tensor]:
        """The part of the input that a mention's own sentence gives."""
        return self.input.own(batch, states)

    def represent(self, vectors: Tensor, one_hots: Tensor, surroundings: Tensor) -> Tensor:
        """Maps the three parts of the input to what is compared (mentions, any width)."""
        return torch.cat([vectors, one_hots, surroundings], dim=1)

    def forward(self, graph: DGLGraph, table: MentionTable, embedded: dict[str, Tensor]) -> Tensor:
        """The logit (edges,) of the cosine, where that is positive."""
        surroundings = self.input.surroundings(table, embedded["keys"])
        represented = self.represent(embedded["vectors"], embedded["one_hots"], surroundings)
        units = nn.functional.normalize(represented, dim=1)
        # On a complete graph, one product of matrices is far quicker than a product for each edge.
        mentions, candidates = graph.edges()
        distinct, rows = mentions.unique(return_inverse=True)
        return (units[distinct] @ units.T)[rows, candidates].logit(EPSILON)


@scorers.register("core")
class Core(InputCosine):
    """The cosine at the waist of an hourglass: input → hidden → size → hidden → a class a chain.

    loss = `cross_entropy` · CCE + `attraction` · L_attract + `repulsion` · L_repulse, over batches
    of mentions. The half after the waist serves only in training, and is not stored.
    """

    def __init__(
        self,
        *,
        width: int,
        hidden: PositiveInt = 1000,
        size: PositiveInt = 250,
        dropout: Share = 0.25,
        cross_entropy: NonNegativeFloat = 1.0,
        attraction: NonNegativeFloat = 2.0,
        repulsion: NonNegativeFloat = 0.0,
        batch: PositiveInt = 272,
        document_weight: NonNegativeFloat = 10.0,
    ) -> None:
        super().__init__(document_weight=document_weight)
        self.hidden, self.size, self.batch = hidden, size, batch
        self.weights = cross_entropy, attraction, repulsion
        self.dropout = nn.Dropout(dropout)
        self.from_dense = nn.Linear(SLOTS * width + AXES + COMPARISONS, hidden)
        self.from_one_hots = nn.EmbeddingBag(SLOTS * LEMMAS, hidden, mode="sum")
        nn.init.normal_(self.from_one_hots.weight, std=0.01)
        self.waist = nn.Sequential(nn.ReLU(), self.dropout, nn.Linear(hidden, size), nn.ReLU())

    def represent(self, vectors: Tensor, one_hots: Tensor, surroundings: Tensor) -> Tensor:
        """The embeddings (mentions, size)."""
        # Under one in a hundred of the one-hots' numbers is not zero, so only those are looked up.
        rows, columns = one_hots.nonzero().unbind(dim=1)
        starts = torch.searchsorted(rows.contiguous(), torch.arange(len(one_hots)))
        lemmas = self.from_one_hots(columns, starts, self.dropout(one_hots[rows, columns]))
        dense = self.from_dense(self.dropout(torch.cat([vectors, surroundings], dim=1)))
        return self.waist(dense + lemmas)

    def classifier(self, classes: int) -> nn.Module:
        """A new second half, from embeddings (mentions, size) to logits (mentions, classes)."""
        widen, classify = nn.Linear(self.size, self.hidden), nn.Linear(self.hidden, classes)
        return nn.Sequential(self.dropout, widen, nn.ReLU(), self.dropout, classify)


def attraction_and_repulsion(embeddings: Tensor, chains: Tensor) -> tuple[Tensor, Tensor]:
    """With d = (1 − cos) / 2: the mean d within chains, and 1 − the mean d between them."""
    units = nn.functional.normalize(embeddings, dim=1)
    one, other = torch.triu_indices(len(units), len(units), offset=1)
    distances = (1 - (units @ units.T)[one, other]) / 2
    same = chains[one] == chains[other]
    within, between = (distances[own].sum() / own.sum().clamp(min=1) for own in (same, ~same))
    return within, 1 - between
