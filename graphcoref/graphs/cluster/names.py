"""Keeps clusters apart whose names cannot be one thing's, whatever the policy says."""

import numpy as np
from scipy import sparse

from graphcoref.graphs.candidate.columns.names import Names
from graphcoref.graphs.candidate.cosines import dot
from graphcoref.graphs.cluster.graph import ClusterGraph, Sums

# A full name overrules a part: "Ruiz" fits both "Ana Ruiz" and "Leo Ruiz", which do not fit.
LEVELS = ("any_names", "full_names")


def name_sums(*columns: np.ndarray) -> Sums:
    """For each level, a mention's names in the columns, and all the names that fit those.

    These add up under contraction, so a clash survives every merge.
    """
    names, count = Names.of(np.vstack(columns)), len(columns[0])
    sums: Sums = {}
    for level, counted in zip(LEVELS, (names.present, names.full), strict=True):
        rows = np.flatnonzero(counted)
        cells = (np.ones(len(rows), np.float32), (rows % count, names.numbers[rows]))
        own = sparse.csr_array(cells, shape=(count, names.matches.shape[0])).sign()
        sums[level], sums[f"{level}_fitting"] = own, (own @ names.matches).sign()
    return sums


def clashes(graph: ClusterGraph, pairs: np.ndarray) -> np.ndarray:
    """For each pair of clusters: if both have names of some level, and none of those fit."""
    clash = np.zeros(len(pairs), dtype=bool)
    for level in LEVELS:
        both = np.flatnonzero(_has(graph, level)[pairs].all(axis=1))
        clash[both] |= dot(graph.sums[f"{level}_fitting"], graph.sums[level], pairs[both]) == 0
    return clash


def keep_names_apart(
    graph: ClusterGraph, scores: np.ndarray, *, aliases: np.ndarray | bool = False
) -> np.ndarray:
    """The scores (edges,), with zero where names clash, unless `aliases` (edges,) says otherwise.

    A cluster gains a name by its best edge alone, or two names could reach it in one round.
    """
    live = np.flatnonzero(scores > 0)
    live = live[
        ~clashes(graph, graph.edges.pairs[live]) | np.broadcast_to(aliases, len(scores))[live]
    ]
    live = live[(-scores[live]).argsort(kind="stable")]
    pairs, places = graph.edges.pairs[live], np.arange(len(live))
    best = np.full(len(graph), len(live))
    np.minimum.at(best, pairs.ravel(), places.repeat(2))
    levels = np.sum([_has(graph, level) for level in LEVELS], axis=0)[pairs]
    waiting = (levels < levels[:, ::-1]) & (best[pairs] != places[:, None])
    kept = np.zeros_like(scores)
    kept[live] = scores[live] * ~waiting.any(axis=1)
    return kept


def _has(graph: ClusterGraph, level: str) -> np.ndarray:
    return graph.sums[level].sum(axis=1) > 0
