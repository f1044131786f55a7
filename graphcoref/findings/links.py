"""The links that a result keeps: the best-scoring tree of pairs over each chain's mentions."""

from dataclasses import replace

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import minimum_spanning_tree

from graphcoref.model.outcome import Linking


def with_strongest_links(linking: Linking) -> Linking:
    """The same chains, with only the pairs of their trees."""
    inside = np.equal(*linking.labels[linking.pairs].T)
    shape = (len(linking.labels),) * 2
    costs = sparse.coo_array((2 - linking.scores[inside], linking.pairs[inside].T), shape=shape)
    tree = minimum_spanning_tree(costs).tocoo()
    pairs = np.column_stack([tree.row, tree.col]).astype(np.int64)
    return replace(linking, pairs=pairs, scores=(2 - tree.data).astype(np.float32))
