"""Nearest neighbours by inner product, through FAISS."""

from collections.abc import Sequence

import faiss
import numpy as np

# Searching further than asked leaves enough neighbours once the unwanted ones are struck out.
OVERSEARCH = 8


def nearest(keys: np.ndarray, count: int, *, apart: Sequence[np.ndarray] = ()) -> np.ndarray:
    """Pairs (pairs, 2) of each row of `keys` with up to `count` of its nearest other rows.

    Two rows that agree in any of the `apart` labels are never paired.
    """
    if count == 0 or len(keys) < 2:
        return np.empty((0, 2), dtype=np.int64)
    depth = min(count * OVERSEARCH if apart else count + 1, len(keys))
    _, found = faiss.knn(keys, keys, depth, metric=faiss.METRIC_INNER_PRODUCT)
    wanted = found >= 0
    for labels in (np.arange(len(keys)), *apart):
        wanted &= labels[found] != labels[:, None]
    wanted &= wanted.cumsum(axis=1) <= count
    return np.column_stack([wanted.nonzero()[0], found[wanted]])
