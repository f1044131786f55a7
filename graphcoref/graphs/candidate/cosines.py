"""Cosines of chosen pairs of rows of a sparse matrix."""

import numpy as np
from scipy import sparse


def cosine(rows: sparse.csr_array, pairs: np.ndarray) -> np.ndarray:
    """For each pair (pairs, 2), the cosine of its rows; zero if either is empty."""
    scaled = unit(rows)
    return dot(scaled, scaled, pairs)


def dot(left: sparse.csr_array, right: sparse.csr_array, pairs: np.ndarray) -> np.ndarray:
    """For each pair, the product of its first row in `left` with its second in `right`."""
    return left[pairs[:, 0]].multiply(right[pairs[:, 1]]) @ np.ones(left.shape[1], np.float32)


def unit(rows: sparse.csr_array) -> sparse.csr_array:
    """The rows scaled to length 1."""
    rows.sort_indices()  # products of sorted rows are several times faster
    owners = np.repeat(np.arange(rows.shape[0]), np.diff(rows.indptr))
    norms = np.sqrt(np.bincount(owners, rows.data**2, minlength=rows.shape[0]), dtype=np.float32)
    return sparse.csr_array((rows.data / norms[owners], rows.indices, rows.indptr), rows.shape)
