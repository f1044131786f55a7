"""A bidirectional LSTM over each sentence: word order instead of the tree."""

import torch
from torch import Tensor, nn

from graphcoref.graphs import DGLGraph
from graphcoref.graphs.layers.base import GraphLayer
from graphcoref.registry import layers


@layers.register("bilstm")
class BiLSTM(GraphLayer):
    """h = [LSTM(left to right) ; LSTM(right to left)], within each graph of the batch."""

    sentences_only = True

    def __init__(self, *, width: int) -> None:
        super().__init__()
        self.rightward = nn.LSTM(width, width // 2, batch_first=True)
        self.leftward = nn.LSTM(width, width - width // 2, batch_first=True)

    def forward(self, graph: DGLGraph, states: Tensor) -> Tensor:
        """Maps states (tokens, width) to new states (tokens, width)."""
        lengths = graph.batch_num_nodes()
        starts = lengths.cumsum(0) - lengths
        # Padded batches of like lengths run on torch's fused kernel; packed sequences do not.
        buckets = lengths.clamp(min=32).log2().ceil()
        outputs = torch.zeros_like(states)
        for bucket in buckets[lengths > 0].unique():
            start, length = starts[buckets == bucket, None], lengths[buckets == bucket, None]
            steps = torch.arange(int(length.max()))
            real = steps < length
            forth, back = (start + steps) * real, (start + length - 1 - steps) * real
            rightward = self.rightward(states[forth])[0][real]
            leftward = self.leftward(states[back])[0][real][back[real].argsort()]
            outputs = outputs.index_copy(0, forth[real], torch.cat([rightward, leftward], dim=1))
        return outputs
