"""Other views of a layer's graph, worked out once for each graph."""

from collections.abc import Callable
from functools import wraps
from weakref import WeakKeyDictionary

import torch

from graphcoref.graphs import DGLGraph, dgl

View = Callable[[DGLGraph], DGLGraph]


def _once_for_each_graph(view: View) -> View:
    known: WeakKeyDictionary[DGLGraph, DGLGraph] = WeakKeyDictionary()

    @wraps(view)
    def look_up(graph: DGLGraph) -> DGLGraph:
        if graph not in known:
            known[graph] = view(graph)
        return known[graph]

    return look_up


@_once_for_each_graph
def with_self_loops(graph: DGLGraph) -> DGLGraph:
    """The bare graph, plus an edge from each node to itself."""
    ends = tuple(torch.cat([ends, graph.nodes()]) for ends in graph.edges())
    return dgl.graph(ends, num_nodes=graph.num_nodes())


@_once_for_each_graph
def sorted_by_relation(graph: DGLGraph) -> DGLGraph:
    """The edges in order of `relation`, each with its `share` (edges, 1) of its target's edges."""
    relations, order = graph.edata["relation"].sort(stable=True)
    sources, targets = (ends[order] for ends in graph.edges())
    view = dgl.graph((sources, targets), num_nodes=graph.num_nodes())
    view.edata["relation"] = relations
    view.edata["share"] = 1 / torch.bincount(targets)[targets].unsqueeze(1)
    return view
