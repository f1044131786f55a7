"""Coreference edges between clusters, each summing up the scored mention pairs that it joins."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np


@dataclass(frozen=True)
class CoreferenceEdges:
    """Statistics that merge exactly, so that contraction never looks at a mention pair again."""

    pairs: np.ndarray  # (edges, 2) two clusters, the lower number first
    lowest: np.ndarray  # (edges,) the lowest score of a mention pair
    highest: np.ndarray  # (edges,)
    totals: np.ndarray  # (edges, 2 + extras): the count of pairs, their scores' sum, other sums

    @staticmethod
    def of_pairs(pairs: np.ndarray, scores: np.ndarray, *extras: np.ndarray) -> "CoreferenceEdges":
        """Edges between single mentions. Each of `extras` (edges,) is summed as edges merge."""
        totals = np.column_stack([np.ones_like(scores), scores, *extras]).astype(scores.dtype)
        return CoreferenceEdges(pairs, scores, scores, totals)

    def __len__(self) -> int:
        return len(self.pairs)

    @property
    def count(self) -> np.ndarray:
        """The number of scored mention pairs (edges,)."""
        return self.totals[:, 0]

    @cached_property
    def mean(self) -> np.ndarray:
        """Their mean score (edges,)."""
        return self.totals[:, 1] / self.count

    def relabel(self, merged: np.ndarray) -> "CoreferenceEdges":
        """The edges once each cluster has the number that `merged` (clusters,) gives it."""
        one, other = merged[self.pairs[:, 0]], merged[self.pairs[:, 1]]
        codes = np.minimum(one, other) * len(merged) + np.maximum(one, other)
        kept = np.flatnonzero(one != other)
        order = kept[codes[kept].argsort(kind="stable")]
        codes = codes[order]
        firsts = np.flatnonzero(np.diff(codes, prepend=-1))
        return CoreferenceEdges(
            np.column_stack(np.divmod(codes[firsts], max(len(merged), 1))),
            np.minimum.reduceat(self.lowest[order], firsts),
            np.maximum.reduceat(self.highest[order], firsts),
            np.add.reduceat(self.totals.take(order, axis=0), firsts),
        )


def highest(owners: np.ndarray, values: np.ndarray, count: int) -> np.ndarray:
    """The highest of each owner's values (count,), and never less than zero."""
    best = np.zeros(count, dtype=values.dtype)
    np.maximum.at(best, owners, values)
    return best
