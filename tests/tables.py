"""Small mention tables and cluster graphs, made without a parser or an encoder."""

import numpy as np
from scipy import sparse

from graphcoref.graphs.cluster.edges import CoreferenceEdges
from graphcoref.graphs.cluster.graph import ClusterGraph
from graphcoref.graphs.table import MentionTable


def table_of(kinds, documents=None, arguments=(), **columns):
    documents = np.zeros(len(kinds), int) if documents is None else np.array(documents)
    return MentionTable(
        {"kind": np.array(kinds), "document": documents, **columns},
        np.array(arguments, int).reshape(-1, 3),
        sparse.csr_array((documents.max() + 1, 1)),
    )


def graph_of(scores, table=None, **options):
    """`scores` maps pairs of mentions to their scores."""
    pairs = np.array(list(scores))
    table = table or table_of([0] * (pairs.max() + 1))
    edges = CoreferenceEdges.of_pairs(pairs, np.array(list(scores.values())))
    return ClusterGraph.of_mentions(table, edges, **options)


def groups(labels):
    return {frozenset(np.flatnonzero(labels == label).tolist()) for label in set(labels)}
