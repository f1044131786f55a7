"""The cluster graph that linking starts from, and the links that it ends with."""

import numpy as np
from torch import Tensor

from graphcoref.graphs.candidate.stories import Stories
from graphcoref.graphs.cluster.articles import Antecedents
from graphcoref.graphs.cluster.conflicts import conflict_sums
from graphcoref.graphs.cluster.edges import CoreferenceEdges, highest
from graphcoref.graphs.cluster.graph import ClusterGraph
from graphcoref.graphs.cluster.names import name_sums
from graphcoref.graphs.cluster.owners import owners_and_owned
from graphcoref.graphs.cluster.policies import MergePolicy
from graphcoref.graphs.table import MentionTable
from graphcoref.model.outcome import Constraints as Constraints
from graphcoref.model.outcome import Linking as Linking


def coreference_edges(
    table: MentionTable, pairs: np.ndarray, scores: Tensor, stories: Stories
) -> CoreferenceEdges:
    """Scored pairs, which also sum: story similarity, pairs within a document, and their scores."""
    one, other = table["document"][pairs].T
    within, values = one == other, scores.numpy()
    story = stories.similarities[one, other, 0]
    return CoreferenceEdges.of_pairs(pairs, values, story, within, within * values)


def first_state(
    policy: MergePolicy, table: MentionTable, edges: CoreferenceEdges, constraints: Constraints
) -> ClusterGraph:
    """The cluster graph that contraction starts from."""
    sums, barred = policy.sums(table) | conflict_sums(table), constraints.barred
    if "named" in table.columns:
        sums = sums | name_sums(table["name"] * table["named"][:, None], table["chain_name"])
        barred = np.vstack([barred, owners_and_owned(table)])
    graph = ClusterGraph.of_mentions(table, edges, barred=barred, sums=sums)
    return graph.contract(constraints.joined) if len(constraints.joined) else graph


def all_links(
    table: MentionTable, edges: CoreferenceEdges, labels: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The scored pairs (pairs, 2) of both passes, each once, and their scores."""
    if "antecedents" not in table.columns:
        return edges.pairs, edges.mean
    within = Antecedents.of(table).pooled(labels)
    pairs = np.vstack([edges.pairs, np.sort(within.pairs, axis=1)])
    scores = np.append(edges.mean, within.probabilities)
    distinct, owners = np.unique(pairs @ [len(table), 1], return_inverse=True)
    return np.column_stack(np.divmod(distinct, len(table))), highest(owners, scores, len(distinct))


def unsettled(graph: ClusterGraph, settled: np.ndarray) -> np.ndarray:
    """Which edges (edges,) do not lie wholly within one settled group of mentions."""
    groups = np.empty(len(graph), dtype=settled.dtype)
    groups[graph.labels] = settled
    groups[graph.labels[groups[graph.labels] != settled]] = -1
    one, other = groups[graph.edges.pairs].T
    return (one != other) | (one < 0)
