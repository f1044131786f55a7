"""The cluster graph: event and entity clusters, with coreference and argument edges."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import torch
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from graphcoref.data import KINDS, ROLES
from graphcoref.graphs.cluster.edges import CoreferenceEdges
from graphcoref.graphs.library import DGLGraph, dgl
from graphcoref.graphs.table import MentionTable, distinct

# The edge types of the homogeneous view: both directions of every type of the heterograph.
EDGE_TYPES = ("corefers", *ROLES, *(f"{role}_of" for role in ROLES), "occurs_in", "holds")

Sums = dict[str, np.ndarray | sparse.csr_array]


@dataclass(frozen=True)
class ClusterGraph:
    """One state of clustering. Contraction makes a new state and leaves this one as it is."""

    table: MentionTable
    labels: np.ndarray  # (mentions,) each mention's cluster; clusters follow their first mentions
    kinds: np.ndarray  # (clusters,) indices into KINDS
    edges: CoreferenceEdges
    barred: np.ndarray  # (pairs, 2) mentions that must never share a cluster
    sums: Sums = field(default_factory=dict)  # rows (clusters, ...) that add up when they merge

    @staticmethod
    def of_mentions(
        table: MentionTable,
        edges: CoreferenceEdges,
        *,
        barred: np.ndarray | None = None,
        sums: Sums | None = None,
    ) -> "ClusterGraph":
        """The first state: each mention is a cluster."""
        barred = np.empty((0, 2), dtype=int) if barred is None else barred
        return ClusterGraph(table, np.arange(len(table)), table["kind"], edges, barred, sums or {})

    def __len__(self) -> int:
        return len(self.kinds)

    @cached_property
    def sizes(self) -> np.ndarray:
        """The number of mentions (clusters,) in each cluster."""
        return np.bincount(self.labels, minlength=len(self))

    @cached_property
    def arguments(self) -> np.ndarray:
        """Rows (arguments, 3) of event cluster, entity cluster and role, one for each mention."""
        return np.column_stack(
            [self.labels[self.table.arguments[:, :2]], self.table.arguments[:, 2]]
        )

    @cached_property
    def documents(self) -> sparse.csr_array:
        """How often each cluster is mentioned in each document (clusters, documents)."""
        cells = (np.ones(len(self.labels), np.float32), (self.labels, self.table["document"]))
        return sparse.csr_array(cells, shape=(len(self), self.table.document_count))

    def contract(self, pairs: np.ndarray) -> "ClusterGraph":
        """The state in which each pair (pairs, 2) of clusters has become one."""
        count, merged = components(pairs, len(self))
        cells = (np.ones(len(self), np.float32), (merged, np.arange(len(self))))
        adding = sparse.csr_array(cells, shape=(count, len(self)))
        kinds = np.empty(count, dtype=self.kinds.dtype)
        kinds[merged] = self.kinds
        sums = {name: adding @ rows for name, rows in self.sums.items()}
        edges = self.edges.relabel(merged)
        return ClusterGraph(self.table, merged[self.labels], kinds, edges, self.barred, sums)

    def heterograph(self) -> DGLGraph:
        """Nodes `event`, `entity` and `document`; edges `corefers`, the roles, and `occurs_in`.

        A node's `cluster` is its number here, and a coreference edge's `score` is its mean.
        """
        members = [np.flatnonzero(self.kinds == kind) for kind in range(len(KINDS))]
        node = np.empty(len(self), dtype=np.int64)
        for clusters in members:
            node[clusters] = np.arange(len(clusters))
        arguments = np.unique(self.arguments, axis=0)
        relations = {
            ("event", role, "entity"): node[arguments[arguments[:, 2] == index, :2]].T
            for index, role in enumerate(ROLES)
        }
        own_edges = [self.kinds[self.edges.pairs[:, 0]] == kind for kind in range(len(KINDS))]
        for kind, clusters, own in zip(KINDS, members, own_edges, strict=True):
            relations[kind, "corefers", kind] = node[self.edges.pairs[own]].T
            relations[kind, "occurs_in", "document"] = np.stack(self.documents[clusters].nonzero())
        counts = dict(zip(KINDS, map(len, members), strict=True))
        graph = dgl.heterograph(
            {name: tuple(torch.tensor(ends).long()) for name, ends in relations.items()},
            {**counts, "document": self.table.document_count},
        )
        for kind, clusters, own in zip(KINDS, members, own_edges, strict=True):
            graph.nodes[kind].data["cluster"] = torch.from_numpy(clusters)
            graph.nodes[kind].data["size"] = torch.from_numpy(self.sizes[clusters])
            graph.edges[kind, "corefers", kind].data["score"] = torch.tensor(self.edges.mean[own])
        return graph

    def homogeneous(self, coreference: np.ndarray) -> DGLGraph:
        """The view for graph layers: the clusters, then the documents; `relation` is in EDGE_TYPES.

        It has only the coreference edges that the mask `coreference` (edges,) picks.
        """
        shape = (len(self), len(self), len(ROLES))
        codes = distinct(np.ravel_multi_index(tuple(self.arguments.T), shape))
        events, entities, roles = np.unravel_index(codes, shape)
        clusters, documents = self.documents.nonzero()
        one, other = self.edges.pairs[coreference].T
        groups: list[tuple[ArrayLike, ...]] = [
            (one, other, 0, 0),
            (events, entities, 1 + roles, 1 + len(ROLES) + roles),
            (clusters, len(self) + documents, len(EDGE_TYPES) - 2, len(EDGE_TYPES) - 1),
        ]
        rows = [np.broadcast_arrays(u, v, forth) for u, v, forth, _ in groups]
        rows += [np.broadcast_arrays(v, u, back) for u, v, _, back in groups]
        sources, targets, relations = torch.from_numpy(np.hstack(rows)).long()
        graph = dgl.graph((sources, targets), num_nodes=len(self) + self.table.document_count)
        graph.edata["relation"] = relations
        return graph


def components(pairs: np.ndarray, node_count: int) -> tuple[int, np.ndarray]:
    """How many connected components the pairs make, and each node's, numbered by first node."""
    links = sparse.coo_array((np.ones(len(pairs), bool), tuple(pairs.T)), (node_count, node_count))
    count, labels = connected_components(links, directed=False)
    return count, labels.astype(np.int64)


def stars(labels: np.ndarray) -> np.ndarray:
    """Pairs (pairs, 2) that tie each row to the first one with its label."""
    _, firsts, chains = np.unique(labels, return_index=True, return_inverse=True)
    pairs = np.column_stack([firsts[chains], np.arange(len(labels))])
    return pairs[pairs[:, 0] != pairs[:, 1]]
