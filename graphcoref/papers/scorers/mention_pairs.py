"""What the thesis's pair models share: their input, scopes, negative sampling and ensembles."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Literal, get_args

import torch
from torch import Tensor, nn

from graphcoref.graphs import DGLGraph
from graphcoref.graphs.candidate.graph import candidate_graph
from graphcoref.graphs.candidate.scorers.base import PairScorer, edge_labels
from graphcoref.graphs.dependency.batch import MentionBatch
from graphcoref.graphs.table import MentionTable
from graphcoref.papers.scorers.paths import Subset, in_subset

Scope = Literal["within", "across"]  # documents
SCOPES: tuple[Scope, ...] = get_args(Scope)
EPSILON = 1e-6  # keeps the logit of a certain pair finite


class Comparer(nn.Module, ABC):
    """One network for one scope. It reads a matrix (mentions, rows, width) for each mention."""

    @abstractmethod
    def forward(self, graph: DGLGraph, matrices: Tensor) -> Tensor:
        """A score from 0 to 1 for each edge (edges,)."""

    @abstractmethod
    def loss(self, graph: DGLGraph, matrices: Tensor, same: Tensor) -> Tensor:
        """The mean loss, where `same` (edges,) is 1.0 for the pairs that corefer."""


class MentionPairModel(PairScorer):
    """The mean score of `members` models, each with a network for each of SCOPES.

    Each network learns from its scope's coreferent pairs among the mentions of `subset`, and from
    a sample of its own of the others: `negatives` for each coreferent pair, drawn anew each time.
    """

    def __init__(
        self,
        comparer: Callable[[Scope], Comparer],
        *,
        context: int = 0,
        negatives: int,
        members: int = 1,
        subset: Subset = "all",
    ) -> None:
        super().__init__()
        self.context, self.negatives, self.subset = context, negatives, subset
        self.members = [[comparer(scope) for scope in SCOPES] for _ in range(members)]
        self.networks = nn.ModuleList(map(nn.ModuleList, self.members))

    def embed(self, batch: MentionBatch, inputs: Tensor, states: Tensor) -> dict[str, Tensor]:
        """The mentions' `matrices`, and whether each is `in_subset`."""
        return {
            "matrices": mention_matrices(batch, states, context=self.context),
            "in_subset": torch.from_numpy(in_subset(batch, self.subset)),
        }

    def member_scores(
        self, graph: DGLGraph, table: MentionTable, embedded: dict[str, Tensor]
    ) -> Tensor:
        """Each member's score for each edge (members, edges)."""
        scores = torch.zeros(len(self.members), graph.num_edges())
        for scope, edges in _scopes(graph, table):
            part = _restricted(graph, edges, embedded["matrices"])
            scores[:, edges] = torch.stack([member[scope](*part) for member in self.members])
        return scores

    def forward(self, graph: DGLGraph, table: MentionTable, embedded: dict[str, Tensor]) -> Tensor:
        """The logit (edges,) of the members' mean score."""
        return self.member_scores(graph, table, embedded).mean(dim=0).logit(EPSILON)

    def loss(
        self, graph: DGLGraph, table: MentionTable, embedded: dict[str, Tensor], chains: Tensor
    ) -> Tensor:
        """The sum over scopes, and the mean over members, of each network's loss."""
        same, known = edge_labels(graph, chains.where(embedded["in_subset"], -1))
        total = torch.zeros((), requires_grad=True)
        for scope, edges in _scopes(graph, table):
            for member in self.members if known[edges].any() else ():
                sample = sample_edges(edges[known[edges]], same, negatives=self.negatives)
                part = _restricted(graph, sample, embedded["matrices"])
                total = total + member[scope].loss(*part, same[sample]) / len(self.members)
        return total


def mention_matrices(batch: MentionBatch, values: Tensor, *, context: int) -> Tensor:
    """Rows (mentions, 2 × context + 1, width): words before, the mention's sum, words after.

    A place outside the sentence is zero.
    """
    first, last = batch.tokens("first"), batch.tokens("last")
    before = [batch.mean_between(values, first - n, first - n) for n in range(context, 0, -1)]
    after = [batch.mean_between(values, last + n, last + n) for n in range(1, context + 1)]
    own = batch.span_mean(values) * (last - first + 1).unsqueeze(1)
    return torch.stack([*before, own, *after], dim=1)


def sample_edges(edges: Tensor, same: Tensor, *, negatives: int) -> Tensor:
    """The coreferent ones among `edges`, and `negatives` others for each (or for one, if none)."""
    positive, negative = edges[same[edges] > 0], edges[same[edges] == 0]
    drawn = torch.randperm(len(negative))[: negatives * max(len(positive), 1)]
    return torch.cat([positive, negative[drawn]])


def crosses_documents(graph: DGLGraph, table: MentionTable) -> Tensor:
    """Each edge's index (edges,) into SCOPES."""
    one, other = (torch.from_numpy(table["document"])[ends] for ends in graph.edges())
    return (one != other).long()


def _scopes(graph: DGLGraph, table: MentionTable) -> Iterator[tuple[int, Tensor]]:
    scopes = crosses_documents(graph, table)
    for scope in scopes.unique().tolist():
        yield scope, (scopes == scope).nonzero().flatten()


def _restricted(graph: DGLGraph, edges: Tensor, matrices: Tensor) -> tuple[DGLGraph, Tensor]:
    """Some edges with only their own mentions, so that a network reads each of those once."""
    mentions, pairs = torch.stack(graph.edges(), dim=1)[edges].unique(return_inverse=True)
    return candidate_graph(pairs.numpy(), len(mentions)), matrices.index_select(0, mentions)
