"""A top-down TreeLSTM (Teng and Zhang 2017): an LSTM along the path from the root to each token."""

import torch
from torch import Tensor, nn

from graphcoref.graphs import DGLGraph
from graphcoref.graphs.layers.base import GraphLayer
from graphcoref.graphs.layers.frontiers import frontiers
from graphcoref.registry import layers


@layers.register("topdown")
class TopDownTreeLSTM(GraphLayer):
    """Tells each token what governs it: h, c = LSTM(x, h_head, c_head), from zeros at a root.

    All tokens of one depth, in all sentences, take one step together.
    """

    sentences_only = True

    def __init__(self, *, width: int) -> None:
        super().__init__()
        self.cell = nn.LSTMCell(width, width)

    def forward(self, graph: DGLGraph, states: Tensor) -> Tensor:
        """Maps states (tokens, width) to path states (tokens, width)."""
        levels = frontiers(graph)
        roots, *deeper = states.index_select(0, levels.order).split(levels.sizes)
        hidden, memory = self.cell(roots)
        outputs = [hidden]
        for inputs, heads in zip(deeper, levels.heads, strict=True):
            above = hidden.index_select(0, heads), memory.index_select(0, heads)
            hidden, memory = self.cell(inputs, above)
            outputs.append(hidden)
        return torch.cat(outputs).index_select(0, levels.restore)
