"""The scorer of the first pass: how well a mention would do as another's antecedent."""

import torch
from torch import Tensor, nn

from graphcoref.graphs import DGLGraph, dgl
from graphcoref.graphs.candidate.scorers.base import PairScorer
from graphcoref.graphs.dependency.batch import MentionBatch
from graphcoref.graphs.table import MentionTable
from graphcoref.registry import scorers


@scorers.register("ranker")
class Ranker(PairScorer):
    """logit = MLP (A a + B b + W (P a ⊙ Q b) + E evidence) + P a · Q b

    Both mentions go through the same network, which reads the span, the head word and the head's
    state in the tree. a is the antecedent and b the mention that would take it.
    """

    reads_evidence = True

    def __init__(
        self,
        *,
        input_width: int,
        width: int,
        evidence_width: int,
        size: int = 256,
        hidden: int = 128,
        dropout: float = 0.2,
    ) -> None:
        super().__init__()
        self.mention = nn.Sequential(
            nn.Dropout(dropout),
            nn.Linear(2 * input_width + width, size),
            nn.GELU(),
            nn.Dropout(dropout),
            nn.Linear(size, 4 * hidden),
        )
        self.mix = nn.Linear(hidden, hidden, bias=False)
        self.weigh = nn.Linear(evidence_width, hidden)
        self.head = nn.Sequential(
            nn.ReLU(), nn.Linear(hidden, hidden // 4), nn.ReLU(), nn.Linear(hidden // 4, 1)
        )
        self.direct = nn.Linear(evidence_width, 1)

    def embed(self, batch: MentionBatch, inputs: Tensor, states: Tensor) -> dict[str, Tensor]:
        """Each mention's four vectors (mentions, hidden): two for either end of an edge."""
        heads = batch.tokens("head")
        parts = [
            batch.span_mean(inputs),
            *(rows.index_select(0, heads) for rows in (inputs, states)),
        ]
        vectors = self.mention(torch.cat(parts, dim=1)).chunk(4, dim=1)
        return {name: rows.contiguous() for name, rows in zip("ABPQ", vectors, strict=True)}

    def forward(self, graph: DGLGraph, table: MentionTable, embedded: dict[str, Tensor]) -> Tensor:
        """A logit for each edge (edges,)."""
        evidence = graph.edata["evidence"]
        product = dgl.ops.u_mul_v(graph, embedded["P"], embedded["Q"])
        hidden = dgl.ops.u_add_v(graph, embedded["A"], embedded["B"]) + self.mix(product)
        logits = self.head(hidden + self.weigh(evidence)) + 3 * self.direct(evidence)
        return logits.flatten() + product.sum(dim=1) / product.shape[1] ** 0.5
