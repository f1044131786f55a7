"""Makes chains of proposed links, and leaves out those that would break a correction."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from graphcoref.collection.constraints import CollectionConstraints
from graphcoref.graphs.cluster.graph import components, stars


def connect(
    settled: np.ndarray,
    proposed: Sequence[np.ndarray],
    constraints: CollectionConstraints,
    count: int,
) -> np.ndarray:
    """The components (count,) of the pairs in order, less each that would join opposed rows."""
    loose = np.vstack(proposed)
    labels = components(np.vstack([settled, loose]), count)[1]
    barred = constraints.barred[np.not_equal(*constraints.barred.T)]
    opposed = _opposed(constraints.different, labels)
    ties = _ties(opposed, loose, labels, constraints.documents)
    opposed += [(pair[:1], pair[1:]) for pair in barred[np.equal(*labels[barred].T)]]
    if not opposed:
        return labels

    # A group's marks say which sides it holds. Mark 2n is opposed to mark 2n + 1.
    marks: dict[int, set[int]] = defaultdict(set)
    for mark, rows in enumerate(rows for sides in opposed for rows in sides):
        for row in rows.tolist():
            marks[row].add(mark)
    pairs = np.vstack([settled, *ties, loose])
    kept = ~np.isin(labels[pairs[:, 0]], labels[list(marks)])
    groups = DisjointSet(np.unique(pairs[~kept]).tolist())
    for edge in np.flatnonzero(~kept):
        one, other = (groups[end] for end in pairs[edge].tolist())
        few, many = sorted((marks[one], marks[other]), key=len)
        if one != other and not any(mark ^ 1 in many for mark in few):
            groups.merge(one, other)
            many |= few
            marks[groups[one]] = many
            kept[edge] = True
    return components(pairs[kept], count)[1]


def _opposed(
    different: Sequence[tuple[np.ndarray, ...]], labels: np.ndarray
) -> list[tuple[np.ndarray, ...]]:
    """The rows of each two wordings that lie in chains with both."""
    found = []
    for sides in different:
        if len(mixed := np.intersect1d(labels[sides[0]], labels[sides[1]])):
            found.append(tuple(rows[np.isin(labels[rows], mixed)] for rows in sides))
    return found


def _ties(
    opposed: Sequence[tuple[np.ndarray, ...]],
    links: np.ndarray,
    labels: np.ndarray,
    documents: np.ndarray,
) -> list[np.ndarray]:
    """What holds best when a chain is cut between two wordings.

    Each wording stays whole. Then an article keeps its pronouns and short names, by its own links
    or else by nearness, however well they match those of other articles.
    """
    if not opposed:
        return []
    wordings = [rows for sides in opposed for rows in sides]
    cut = np.isin(labels, labels[np.concatenate(wordings)])
    rows = np.flatnonzero(cut)
    rows = rows[labels[rows].argsort(kind="stable")]
    links = np.vstack([links[cut[links[:, 0]]], np.column_stack([rows[:-1], rows[1:]])])
    own = np.equal(*labels[links].T) & np.equal(*documents[links].T)
    return [*(rows[stars(labels[rows])] for rows in wordings), links[own]]
