"""Splits a collection into blocks of similar documents, each small enough to be linked whole."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import DisjointSet

from graphcoref.graphs.candidate.neighbours import search
from graphcoref.graphs.candidate.stories import channel
from graphcoref.model.passages import batches

SKETCH_WIDTH = 1024
SKETCHED = {"words": 0.5, "lead": 0.25, "names": 0.25}
# All pairs of a block's documents are compared, so even a short one takes up this much room.
SMALLEST_DOCUMENT = 16


@dataclass(frozen=True)
class Limits:
    """How much is worked on at once."""

    exact: int = 36_000  # mentions; a collection up to this size is one block
    block: int = 6_000  # mentions in each block of a larger one
    cross_block: int = 1_000  # mentions that speak for their chains in one linking across blocks
    chunk: int = 200_000  # characters that are parsed and read together


def sketch(terms: sparse.csr_array) -> np.ndarray:
    """Unit vectors (documents, SKETCH_WIDTH) with about the cosines of the rows of `terms`."""
    vectors = np.zeros((terms.shape[0], SKETCH_WIDTH))
    for number, (name, weight) in enumerate(SKETCHED.items()):
        cells = channel(terms, name).tocoo()
        # Buckets are hashes already: their low bits choose a place, and the next one a sign.
        signs, places = np.divmod(cells.col + 341 * number, SKETCH_WIDTH)
        np.add.at(vectors, (cells.row, places), cells.data * weight**0.5 * (signs % 2 * 2 - 1))
    return unit(vectors).astype(np.half)


def split_into_blocks(sketches: np.ndarray, sizes: np.ndarray, limits: Limits) -> list[np.ndarray]:
    """Each block's documents, in ascending order. `sizes` counts the documents' mentions."""
    sizes = sizes.clip(min=SMALLEST_DOCUMENT)
    if sizes.sum() <= max(limits.exact, limits.block):
        return [np.arange(len(sizes))]
    # Each document first joins its nearest, before any block is too full to take it.
    groups, choices = np.arange(len(sizes)), 1
    while True:
        adding = sparse.csr_array((np.ones(len(sizes), np.float32), (groups, range(len(sizes)))))
        centres, totals = unit(adding @ sketches), np.bincount(groups, sizes)
        similarities, found = search(centres, centres, choices + 1)
        pairs = np.column_stack([np.arange(len(found)).repeat(found.shape[1]), found.ravel()])
        order = (-similarities.ravel()).argsort(kind="stable")
        merged = contract_capped(pairs[order[pairs[order, 1] >= 0]], totals, cap=limits.block)
        if merged.max() + 1 == len(totals) and choices > 1:
            return fill(groups, sizes, cap=limits.block)
        groups, choices = merged[groups], min(choices + 1, 4)


def contract_capped(pairs: np.ndarray, sizes: np.ndarray, *, cap: int) -> np.ndarray:
    """Each node's group, once the pairs have merged in turn wherever the sizes fit the cap."""
    groups, totals = DisjointSet(range(len(sizes))), sizes.tolist()
    for pair in pairs.tolist():
        one, other = groups[pair[0]], groups[pair[1]]
        if one != other and (total := totals[one] + totals[other]) <= cap:
            groups.merge(one, other)
            totals[groups[one]] = total
    return np.unique([groups[node] for node in range(len(sizes))], return_inverse=True)[1]


def fill(groups: np.ndarray, sizes: np.ndarray, *, cap: int) -> list[np.ndarray]:
    """The nodes of runs of whole groups, each run as full as the cap allows."""
    members = np.split(groups.argsort(kind="stable"), np.bincount(groups).cumsum()[:-1])
    runs = batches(((nodes, int(sizes[nodes].sum())) for nodes in members), limit=cap)
    return [np.sort(np.concatenate(run)) for run in runs]


def unit(vectors: np.ndarray) -> np.ndarray:
    """The rows at length 1; a row of zeros stays."""
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-6)
