"""Mentions in their dependency graph, and ways to pool token vectors over them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import torch
from torch import Tensor

from graphcoref.data import ROLES, Document
from graphcoref.graphs.library import DGLGraph, dgl
from graphcoref.graphs.table import MentionTable


@dataclass(frozen=True)
class MentionBatch:
    """Parsed documents, their dependency graph, and the table of their mentions."""

    documents: Sequence[Document]
    graph: DGLGraph
    table: MentionTable

    def tokens(self, column: str) -> Tensor:
        """The graph's node (mentions,) for each mention's "head", "first" or "last" token."""
        offsets = np.cumsum([0, *(len(document.tokens) for document in self.documents)])
        return torch.from_numpy(self.table[column] + offsets[self.table["document"]])

    @cached_property
    def sentence_bounds(self) -> tuple[Tensor, Tensor]:
        """The first and last node (mentions,) of each mention's sentence."""
        lengths = self.graph.batch_num_nodes()
        ends = lengths.cumsum(0)
        sentence = torch.searchsorted(ends, self.tokens("head"), right=True)
        return (ends - lengths)[sentence], ends[sentence] - 1

    def mean_between(self, values: Tensor, first: Tensor, last: Tensor) -> Tensor:
        """For each mention, the mean of values (tokens, width) from `first` to `last`.

        The stretch stops at the ends of the sentence; if nothing is left, the mean is zero.
        """
        opening, closing = self.sentence_bounds
        first, last = first.maximum(opening), last.minimum(closing)
        lengths = (last - first + 1).clamp(min=0)
        owners = torch.repeat_interleave(lengths)
        tokens = torch.arange(len(owners)) + (first - lengths.cumsum(0) + lengths)[owners]
        return mean_of_messages(values, tokens, owners, len(first))

    def span_mean(self, values: Tensor) -> Tensor:
        """The mean (mentions, width) over each mention's own tokens."""
        return self.mean_between(values, self.tokens("first"), self.tokens("last"))

    def argument_means(self, values: Tensor) -> Tensor:
        """The mean (mentions, roles, width) at the heads of each mention's partners, by role."""
        return partner_means(self.table, values.index_select(0, self.tokens("head")))


def partner_means(table: MentionTable, values: Tensor) -> Tensor:
    """Maps values (mentions, width) to the means (mentions, roles, width) of the partners.

    An event's partners are its arguments; an entity's are the events that it takes part in.
    """
    events, entities, roles = torch.from_numpy(table.arguments).unbind(dim=1)
    slots = torch.cat([events, entities]) * len(ROLES) + roles.repeat(2)
    means = mean_of_messages(values, torch.cat([entities, events]), slots, len(table) * len(ROLES))
    return means.unflatten(0, (len(table), len(ROLES)))


def mean_of_messages(values: Tensor, senders: Tensor, receivers: Tensor, count: int) -> Tensor:
    """Each of `count` receivers gets the mean of the rows of `values` that are sent to it."""
    graph = dgl.heterograph(
        {("sender", "to", "receiver"): (senders, receivers)},
        {"sender": len(values), "receiver": count},
    )
    return dgl.ops.copy_u_mean(graph, values)
