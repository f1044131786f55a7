"""CEAF (Luo 2005): the best one-to-one alignment of key chains K with response chains R."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from graphcoref.evaluation.metrics.overlaps import Overlaps
from graphcoref.evaluation.metrics.scores import Score


class Aligner:
    """Aligns each connected component of the overlaps alone, since others add nothing to it."""

    def __init__(self, table: Overlaps) -> None:
        self.table = table
        keys = len(table.key_sizes)
        chains = keys + len(table.response_sizes)
        graph = coo_array((table.counts, (table.rows, keys + table.columns)), (chains, chains))
        self.count, components = connected_components(graph, directed=False)
        self.components = components[table.rows]  # (cells,)

        # Most components have a single chain on one side, and their best cell is their alignment.
        heights = np.bincount(components[:keys], minlength=self.count)
        widths = np.bincount(components[keys:], minlength=self.count)
        tangled = np.flatnonzero((np.minimum(heights, widths) > 1)[self.components])
        tangled = tangled[np.argsort(self.components[tangled])]
        borders = np.flatnonzero(np.diff(self.components[tangled])) + 1
        self.tangles = np.split(tangled, borders) if len(tangled) else []
        self.shapes = np.stack([heights, widths], axis=1)  # (components, 2)
        self.rows = _ranks(components[:keys])[table.rows]
        self.columns = _ranks(components[keys:])[table.columns]

    def mention_based(self) -> Score:
        """CEAF-m, where the similarity of two chains is |K ∩ R|."""
        table = self.table
        return Score.from_counts(
            self._best(table.counts), key=table.key_sizes.sum(), response=table.response_sizes.sum()
        )

    def entity_based(self) -> Score:
        """CEAF-e, where the similarity of two chains is 2 |K ∩ R| / (|K| + |R|)."""
        table = self.table
        sizes = table.key_sizes[table.rows] + table.response_sizes[table.columns]
        return Score.from_counts(
            self._best(2 * table.counts / sizes),
            key=len(table.key_sizes),
            response=len(table.response_sizes),
        )

    def aligned(self, similarities: NDArray) -> NDArray:
        """Which cells (cells,) are in the best alignment, given their similarities."""
        order = np.lexsort([-similarities, self.components])
        chosen = np.zeros(len(order), dtype=bool)
        chosen[order[np.diff(self.components[order], prepend=-1) > 0]] = True
        for cells in self.tangles:
            places = self.rows[cells], self.columns[cells]
            matrix = np.zeros(self.shapes[self.components[cells[0]]])
            matrix[places] = similarities[cells]
            taken = np.zeros_like(matrix, dtype=bool)
            taken[linear_sum_assignment(matrix, maximize=True)] = True
            chosen[cells] = taken[places]
        return chosen

    def _best(self, similarities: NDArray) -> float:
        return similarities[self.aligned(similarities)].sum()


def _ranks(labels: NDArray) -> NDArray:
    """Numbers the items that share a label from 0."""
    order = np.argsort(labels)
    ranks = np.empty_like(order)
    ranks[order] = np.arange(len(order)) - np.searchsorted(labels[order], labels[order])
    return ranks
