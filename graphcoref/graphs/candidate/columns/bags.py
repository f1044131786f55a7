"""Small sets of words as fixed-size bit sets, so that a million pairs compare in a moment."""

import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from scipy import sparse

from graphcoref.graphs.table import MentionTable

BITS = 1024


@lru_cache(maxsize=1 << 17)
def key(word: str) -> int:
    """A hash that is the same in every process."""
    return zlib.crc32(word.encode(errors="replace"))


def pack(bags: Sequence[Iterable[str]]) -> np.ndarray:
    """A row (bags, BITS / 64) for each set of words."""
    rows = [sum({1 << key(word) % BITS for word in bag}).to_bytes(BITS // 8) for bag in bags]
    return np.frombuffer(bytearray().join(rows), dtype=np.uint64).reshape(-1, BITS // 64)


def as_matrix(bags: np.ndarray) -> sparse.csr_array:
    """The same sets as a sparse matrix (bags, BITS) of ones."""
    return sparse.csr_array(np.unpackbits(bags.view(np.uint8), axis=1)).astype(np.float32)


def overlap_names(*columns: str) -> list[str]:
    """The names of what `overlaps` gives."""
    return [f"{column}_{measure}" for column in columns for measure in ("part", "whole", "clash")]


def overlaps(table: MentionTable, pairs: np.ndarray, *columns: str) -> dict[str, np.ndarray]:
    """The overlap of each pair in each of a table's columns of sets."""
    measures = (measure for column in columns for measure in overlap(table[column], pairs))
    return dict(zip(overlap_names(*columns), measures, strict=True))


def overlap(bags: np.ndarray, pairs: np.ndarray) -> list[np.ndarray]:
    """For each pair of rows: the shared part of the smaller set, of the larger, and a clash.

    Two sets clash if both have words and they share none; a set with no words is silent.
    """
    sizes = _count(bags)[pairs]
    shared = _count(bags[pairs[:, 0]] & bags[pairs[:, 1]])
    smaller, larger = np.minimum(*sizes.T), np.maximum(*sizes.T)
    return [
        shared / smaller.clip(min=1),
        shared / larger.clip(min=1),
        (smaller > 0) & (shared == 0),
    ]


def _count(bags: np.ndarray) -> np.ndarray:
    return np.bitwise_count(bags) @ np.ones(bags.shape[1], dtype=np.float32)
