"""The order in which messages cross a forest, worked out once for each graph."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
import torch
from torch import Tensor

from graphcoref.errors import ConfigError
from graphcoref.graphs.library import DGLGraph, dgl


@dataclass(frozen=True)
class Frontiers:
    """A forest cut into levels by depth, roots first.

    All dependents of one level lie in the next, so a step touches only those two levels.
    """

    order: Tensor  # (nodes,) the nodes, level by level
    restore: Tensor  # (nodes,) the inverse of `order`
    sizes: list[int]  # the number of nodes in each level
    heads: list[Tensor]  # heads[d]: for each node of level d + 1, its head's place in level d
    blocks: list[DGLGraph]  # blocks[d]: the same edges as a bipartite graph


_known: WeakKeyDictionary[DGLGraph, Frontiers] = WeakKeyDictionary()


def frontiers(graph: DGLGraph) -> Frontiers:
    """The levels of a forest whose edges run from dependent to head."""
    if graph not in _known:
        _known[graph] = _cut_into_levels(graph)
    return _known[graph]


def _cut_into_levels(graph: DGLGraph) -> Frontiers:
    dependents, heads = (ends.numpy() for ends in graph.edges())
    head_of = np.full(graph.num_nodes(), -1)
    head_of[dependents] = heads

    levels = [np.flatnonzero(head_of < 0)]
    places: list[Tensor] = []
    while True:
        place = np.full(len(head_of) + 1, -1)  # the spare last item answers for a root's head
        place[levels[-1]] = np.arange(len(levels[-1]))
        below = np.flatnonzero(place[head_of] >= 0)
        if not len(below):
            break
        levels.append(below)
        places.append(torch.from_numpy(place[head_of[below]]))

    sizes = [len(level) for level in levels]
    if sum(sizes) < len(head_of) or (head_of >= 0).sum() < len(dependents):
        raise ConfigError("a TreeLSTM needs a forest, and this graph is none. Use another layer.")
    blocks = [
        dgl.heterograph(
            {("dependent", "depends_on", "head"): (torch.arange(len(place)), place)},
            {"dependent": len(place), "head": size},
        )
        for place, size in zip(places, sizes, strict=False)
    ]
    order = torch.from_numpy(np.concatenate(levels))
    return Frontiers(order, order.argsort(), sizes, places, blocks)
