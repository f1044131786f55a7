"""The graph convolution of Kipf and Welling (2017)."""

from torch import Tensor

from graphcoref.graphs import DGLGraph, dgl
from graphcoref.graphs.layers.base import GraphLayer
from graphcoref.graphs.layers.views import with_self_loops
from graphcoref.registry import layers


@layers.register("gcn")
class GCN(GraphLayer):
    """h' = relu(W Σ h_k / √(out_k · in)), over h itself and the nodes k that send to it."""

    def __init__(self, *, width: int) -> None:
        super().__init__()
        self.convolution = dgl.nn.GraphConv(width, width, allow_zero_in_degree=True)

    def forward(self, graph: DGLGraph, states: Tensor) -> Tensor:
        """Maps states (nodes, width) to new states (nodes, width)."""
        return self.convolution(with_self_loops(graph), states).relu()
