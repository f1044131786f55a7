"""The relational GCN of Schlichtkrull and others (2018)."""

from typing import Any

import torch
from pydantic import PositiveInt
from torch import Tensor

from graphcoref.graphs import DGLGraph, dgl
from graphcoref.graphs.layers.base import GraphLayer
from graphcoref.graphs.layers.views import sorted_by_relation
from graphcoref.registry import layers


@layers.register("rgcn")
class RGCN(GraphLayer):
    """h' = relu(W h + mean(W_r h_k)), over the nodes k that send to h by a relation r.

    Each W_r is a mixture of `bases` shared matrices; with `bases: null`, each is free.
    """

    def __init__(self, *, width: int, relations: int, bases: PositiveInt | None = 4) -> None:
        super().__init__()
        self.convolution = _SplitOnce(width, width, relations, "basis" if bases else None, bases)

    def forward(self, graph: DGLGraph, states: Tensor) -> Tensor:
        """Maps states (nodes, width) to new states (nodes, width)."""
        if not graph.num_edges():  # DGL would warn
            return (states @ self.convolution.loop_weight + self.convolution.h_bias).relu()
        view = sorted_by_relation(graph)
        return self.convolution(view, states, view.edata["relation"], view.edata["share"]).relu()


class _SplitOnce(dgl.nn.RelGraphConv):
    """DGL slices the edges once a relation, and on a CPU each slice costs a full gradient."""

    def message(self, edges: Any) -> dict[str, Tensor]:
        weights = self.linear_r.get_weight().unbind()
        counts = torch.bincount(edges.data["etype"], minlength=len(weights))
        products = map(torch.mm, edges.src["h"].split(counts.tolist()), weights)
        return {"m": torch.cat(list(products)) * edges.data["norm"]}
