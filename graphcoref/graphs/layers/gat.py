"""Graph attention (Veličković and others 2018)."""

import math

from pydantic import PositiveInt
from torch import Tensor, nn

from graphcoref.graphs import DGLGraph, dgl
from graphcoref.graphs.layers.base import GraphLayer
from graphcoref.graphs.layers.views import with_self_loops
from graphcoref.registry import layers


@layers.register("gat")
class GAT(GraphLayer):
    """h' = elu(Σ α_k W h_k), over h itself and the nodes k that send to it.

    α = softmax of leaky_relu(a · [W h ; W h_k]). Each of `heads` fills its share of the width.
    """

    def __init__(self, *, width: int, heads: PositiveInt = 2) -> None:
        super().__init__()
        share = math.ceil(width / heads)
        self.convolution = dgl.nn.GATConv(width, share, heads, allow_zero_in_degree=True)

    def forward(self, graph: DGLGraph, states: Tensor) -> Tensor:
        """Maps states (nodes, width) to new states (nodes, width)."""
        by_head = self.convolution(with_self_loops(graph), states)
        return nn.functional.elu(by_head.flatten(1)[:, : states.shape[1]])
