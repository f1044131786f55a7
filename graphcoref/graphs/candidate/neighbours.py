"""Nearest neighbours by inner product, through FAISS."""

from collections.abc import Sequence
from math import isqrt

import faiss
import numpy as np

# Searching further than asked leaves enough neighbours once the unwanted ones are struck out.
OVERSEARCH = 8
# Up to this many comparisons, a search is exact.
EXACT_PAIRS = 24_000**2
PROBED_CELLS = 12


def search(queries: np.ndarray, keys: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The products and rows (queries, at most `count`) of each query's nearest keys, best first.

    A large search looks only in the nearest cells of a k-means partition. It fills up with -1.
    """
    count = min(count, len(keys))
    if len(queries) * len(keys) <= EXACT_PAIRS:
        return faiss.knn(queries, keys, count, metric=faiss.METRIC_INNER_PRODUCT)
    cells = min(2 * isqrt(len(keys)), len(keys) // 40 + 1)
    centres = faiss.IndexFlatIP(keys.shape[1])
    index = faiss.IndexIVFFlat(centres, keys.shape[1], cells, faiss.METRIC_INNER_PRODUCT)
    index.cp.max_points_per_centroid = 40
    index.nprobe = PROBED_CELLS
    index.train(keys)
    index.add(keys)
    return index.search(queries, count)


def folded(keys: np.ndarray, width: int) -> np.ndarray:
    """Unit keys of that width, with about the same cosines: every so many columns are added up."""
    if not 0 < width < keys.shape[1]:
        return keys
    sums = np.pad(keys, ((0, 0), (0, -keys.shape[1] % width))).reshape(len(keys), -1, width).sum(1)
    return sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(min=1e-6)


def nearest(
    keys: np.ndarray,
    count: int,
    *,
    apart: Sequence[np.ndarray] = (),
    asking: np.ndarray | None = None,
) -> np.ndarray:
    """Pairs (pairs, 2) of each row of `keys` with up to `count` of its nearest other rows.

    Two rows that agree in any of the `apart` labels are never paired. With `asking`, only those
    rows look for neighbours.
    """
    if count == 0 or len(keys) < 2:
        return np.empty((0, 2), dtype=np.int64)
    rows, queries = (np.arange(len(keys)), keys) if asking is None else (asking, keys[asking])
    _, found = search(queries, keys, count * OVERSEARCH if apart else count + 1)
    wanted = (found >= 0) & (found != rows[:, None])
    for labels in apart:
        wanted &= labels[found] != labels[rows, None]
    wanted &= wanted.cumsum(axis=1) <= count
    return np.column_stack([rows[wanted.nonzero()[0]], found[wanted]])
