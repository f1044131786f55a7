"""Pairs of mentions as a bipartite DGL graph."""

import numpy as np
import torch

from graphcoref.graphs.library import DGLGraph, dgl
from graphcoref.graphs.table import distinct


def candidate_graph(pairs: np.ndarray, mention_count: int) -> DGLGraph:
    """Every mention stands on both sides, with an edge for each row of `pairs` (pairs, 2)."""
    ends = tuple(torch.from_numpy(np.ascontiguousarray(pairs.T)))
    return dgl.heterograph(
        {("mention", "may_be", "candidate"): ends},
        {"mention": mention_count, "candidate": mention_count},
    )


def pairs_of(graph: DGLGraph) -> np.ndarray:
    """The edges of a candidate graph as rows of two mentions."""
    return torch.stack(graph.edges(), dim=1).numpy()


def unique_pairs(pairs: np.ndarray, mention_count: int) -> np.ndarray:
    """The distinct unordered pairs, sorted, without those of a mention with itself."""
    low, high = pairs.min(axis=1), pairs.max(axis=1)
    codes = distinct((low * mention_count + high)[low < high])
    return np.column_stack(np.divmod(codes, max(mention_count, 1)))
