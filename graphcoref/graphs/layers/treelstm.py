"""The Child-Sum TreeLSTM of Tai, Socher and Manning (2015), as batched message passing."""

import torch
from torch import Tensor, nn

from graphcoref.graphs import DGLGraph, dgl
from graphcoref.graphs.layers.base import GraphLayer
from graphcoref.graphs.layers.frontiers import frontiers
from graphcoref.registry import layers


@layers.register("treelstm")
class ChildSumTreeLSTM(GraphLayer):
    """Sums up each token's subtree. For a token x with dependents k:

    i, o, u = σ, σ, tanh of (W x + U Σ h_k)
    f_k     = σ(W_f x + U_f h_k)
    c       = i ⊙ u + Σ f_k ⊙ c_k
    h       = o ⊙ tanh(c)

    All tokens of one depth, in all sentences, take one step together.
    """

    sentences_only = True

    def __init__(self, *, width: int) -> None:
        super().__init__()
        self.width = width
        self.gates_from_input = nn.Linear(width, 3 * width)
        self.gates_from_dependents = nn.Linear(width, 3 * width, bias=False)
        self.forget_from_input = nn.Linear(width, width)
        self.forget_from_dependent = nn.Linear(width, width, bias=False)

    def forward(self, graph: DGLGraph, states: Tensor) -> Tensor:
        """Maps states (tokens, width) to subtree states (tokens, width)."""
        levels = frontiers(graph)
        inputs = states.index_select(0, levels.order)
        gates = self.gates_from_input(inputs).split(levels.sizes)
        forgets = self.forget_from_input(inputs).split(levels.sizes)

        hidden, memory = _cell(gates[-1], 0.0)
        outputs = [hidden]
        for depth in reversed(range(len(levels.blocks))):
            from_head = forgets[depth].index_select(0, levels.heads[depth])
            forget = (from_head + self.forget_from_dependent(hidden)).sigmoid()
            messages = torch.cat([hidden, forget * memory], dim=1)
            hidden_sum, kept = dgl.ops.copy_u_sum(levels.blocks[depth], messages).chunk(2, dim=1)
            hidden, memory = _cell(gates[depth] + self.gates_from_dependents(hidden_sum), kept)
            outputs.append(hidden)
        return torch.cat(outputs[::-1]).index_select(0, levels.restore)


def _cell(gates: Tensor, kept: Tensor | float) -> tuple[Tensor, Tensor]:
    input_gate, output_gate, update = gates.chunk(3, dim=1)
    memory = input_gate.sigmoid() * update.tanh() + kept
    return output_gate.sigmoid() * memory.tanh(), memory
