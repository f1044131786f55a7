"""Keeps events apart that cannot be one, whatever the policy says. So too with times."""

import numpy as np
from scipy import sparse

from graphcoref.data import ROLES
from graphcoref.graphs.candidate.columns import bags
from graphcoref.graphs.candidate.columns.events import CALENDAR
from graphcoref.graphs.candidate.cosines import dot
from graphcoref.graphs.cluster.graph import ClusterGraph, Sums
from graphcoref.graphs.table import MentionTable


def conflict_sums(table: MentionTable) -> Sums:
    """What each mention says of its day, and whether it is a statement; if the table knows."""
    if "published" not in table.columns:
        return {}
    calendar: Sums = {name: bags.as_matrix(table[name]) for name in CALENDAR}
    return calendar | {"statements": table["speech"].astype(np.float32)}


def keep_events_apart(graph: ClusterGraph, scores: np.ndarray) -> np.ndarray:
    """The scores (edges,), with zero between two days, and between two speakers' statements."""
    if "statements" not in graph.sums:
        return scores
    live = np.flatnonzero(scores > 0)
    pairs, kept = graph.edges.pairs[live], scores.copy()
    kept[live[other_days(graph, pairs) | other_speakers(graph, pairs)]] = 0
    return kept


def other_days(graph: ClusterGraph, pairs: np.ndarray) -> np.ndarray:
    """For each pair of clusters, whether both name a day, month or year, and none is the same."""
    return np.any([_disjoint(graph.sums[name], pairs) for name in CALENDAR], axis=0)


def other_speakers(graph: ClusterGraph, pairs: np.ndarray) -> np.ndarray:
    """Whether both are mostly statements, by agents that are not yet one cluster."""
    events, agents = graph.arguments[graph.arguments[:, 2] == ROLES.index("agent"), :2].T
    own = (2 * graph.sums["statements"] > graph.sizes)[events]
    cells = (np.ones(own.sum(), np.float32), (events[own], agents[own]))
    return _disjoint(sparse.csr_array(cells, shape=(len(graph), len(graph))), pairs)


def _disjoint(sets: sparse.csr_array, pairs: np.ndarray) -> np.ndarray:
    both = (np.diff(sets.indptr) > 0)[pairs].all(axis=1)
    both[both] = dot(sets, sets, pairs[both]) == 0
    return both
