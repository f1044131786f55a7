"""GraphSAGE (Hamilton, Ying and Leskovec 2017)."""

from torch import Tensor

from graphcoref.graphs import DGLGraph, dgl
from graphcoref.graphs.layers.base import GraphLayer
from graphcoref.registry import layers


@layers.register("sage")
class GraphSAGE(GraphLayer):
    """h' = relu(W h + U mean(h_k)), over the nodes k that send to h."""

    def __init__(self, *, width: int) -> None:
        super().__init__()
        self.convolution = dgl.nn.SAGEConv(width, width, "mean")

    def forward(self, graph: DGLGraph, states: Tensor) -> Tensor:
        """Maps states (nodes, width) to new states (nodes, width)."""
        return self.convolution(graph, states).relu()
