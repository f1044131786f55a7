"""The thesis's joint model: entities help events and events help entities (Tanner 2019, 5.5)."""

from typing import Literal, TypeVar

import numpy as np
import torch
from pydantic import PositiveInt
from torch import Tensor, nn

from graphcoref.config.schema import Candidates, Share
from graphcoref.graphs import DGLGraph, dgl
from graphcoref.graphs.candidate.graph import candidate_graph
from graphcoref.graphs.candidate.retrieval.similar import candidate_pairs
from graphcoref.graphs.candidate.scorers.base import PairScorer
from graphcoref.graphs.dependency.batch import MentionBatch
from graphcoref.graphs.table import MentionTable
from graphcoref.papers.scorers import contrastive, paths, tree_similarity
from graphcoref.papers.scorers.mention_pairs import EPSILON, SCOPES, Scope, crosses_documents
from graphcoref.registry import scorers

Values = TypeVar("Values", Tensor, np.ndarray)


@scorers.register("alpha-mix")
class AlphaMix(PairScorer):
    """f = α s₁ + (1 − α) s₂ (Equations 5.5 and 5.6), scored as 1 / (1 + f).

    s₁ is the CCNN's distance between two mentions, and s₂ that between the sums of their
    `partners` of the other kind: the L² distance of their TreeLSTM "states", as the thesis says,
    or 1 − the cosine of their "inputs", as its author's code has it. Where either mention has no
    partner, f is s₁.
    """

    def __init__(
        self,
        *,
        width: int,
        input_width: int,
        alpha: dict[Scope, Share] | None = None,
        partners: Literal["states", "inputs"] = "states",
        kernels: PositiveInt = 32,
        size: PositiveInt = 64,
        dropout: contrastive.Dropout = contrastive.DROPOUT,
        dropout_before: contrastive.DropoutPlace = "dense",
        members: PositiveInt = 1,
        negatives: PositiveInt = 5,
    ) -> None:
        super().__init__()
        self.alpha = torch.tensor([(alpha or {}).get(scope, 0.9) for scope in SCOPES])
        self.trees = None
        if partners == "states":
            self.trees = tree_similarity.TreeSimilarity(width=width, negatives=negatives)
        self.ccnn = contrastive.ContrastiveCCNN(
            width=input_width,
            input_width=input_width,
            kernels=kernels,
            size=size,
            dropout=dropout,
            dropout_before=dropout_before,
            negatives=negatives,
            members=members,
            subset="partnered",
        )

    def embed(self, batch: MentionBatch, inputs: Tensor, states: Tensor) -> dict[str, Tensor]:
        """The CCNN's rows, each mention's `vectors`, and the sum of its `partners`'."""
        rows = self.ccnn.embed(batch, inputs, inputs)
        source = rows if self.trees is None else self.trees.embed(batch, inputs, states)
        vectors = source["matrices"].flatten(1)
        mentions, others = torch.from_numpy(paths.partners(batch)).unbind(dim=1)
        sums = torch.zeros_like(vectors).index_add(0, mentions, vectors.index_select(0, others))
        return rows | {"vectors": vectors, "partners": sums}

    def distances(
        self, graph: DGLGraph, table: MentionTable, embedded: dict[str, Tensor]
    ) -> tuple[Tensor, Tensor]:
        """s₁ by each member of the ensemble (members, edges), and s₂ (edges,)."""
        own = contrastive.FARTHEST * (1 - self.ccnn.member_scores(graph, table, embedded))
        if self.trees is not None:
            return own, contrastive.edge_distances(graph, embedded["partners"])
        units = nn.functional.normalize(embedded["partners"], dim=1)
        return own, 1 - dgl.ops.u_dot_v(graph, units, units).flatten()

    def forward(self, graph: DGLGraph, table: MentionTable, embedded: dict[str, Tensor]) -> Tensor:
        """A logit for each edge (edges,)."""
        own, through_partners = self.distances(graph, table, embedded)
        partnered = torch.logical_and(*(embedded["in_subset"][ends] for ends in graph.edges()))
        alpha = self.alpha[crosses_documents(graph, table)].where(partnered, 1)
        return -mix(own.mean(dim=0), through_partners, alpha).clamp(min=EPSILON).log()

    def loss(
        self, graph: DGLGraph, table: MentionTable, embedded: dict[str, Tensor], chains: Tensor
    ) -> Tensor:
        """Each part's own loss. The TreeLSTM learns from the subtrees of both kinds."""
        if self.trees is None:
            return self.ccnn.loss(graph, table, embedded, chains)
        pairs = candidate_pairs(table, Candidates(complete=True), stories=np.empty(0))
        subtrees = {"matrices": embedded["vectors"], "in_subset": chains >= 0}
        trees = self.trees.loss(candidate_graph(pairs, len(table)), table, subtrees, chains)
        return trees + self.ccnn.loss(graph, table, embedded, chains)


def mix(own: Values, through_partners: Values, alpha: Values | float) -> Values:
    """α s₁ + (1 − α) s₂."""
    return alpha * own + (1 - alpha) * through_partners
