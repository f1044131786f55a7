"""The TreeLSTM, forward and backward, against two plainer ways to compute the same thing."""

from collections.abc import Callable

import torch
from torch import Tensor

from benchmarks.articles import raw
from benchmarks.measuring import seconds
from graphcoref.graphs import DGLGraph, dgl
from graphcoref.graphs.dependency.graph import dependency_graph
from graphcoref.graphs.layers.treelstm import ChildSumTreeLSTM
from graphcoref.parsers import load_parser

ARTICLES = 12  # some 250 sentences in one batch
WIDTHS = (32, 128)  # those of the default model's encoder and detector


def _cell(layer: ChildSumTreeLSTM, inputs: Tensor, heard: Tensor, kept: Tensor) -> list[Tensor]:
    gates = layer.gates_from_input(inputs) + layer.gates_from_dependents(heard)
    entering, leaving, update = gates.chunk(3, dim=-1)
    memory = entering.sigmoid() * update.tanh() + kept
    return [leaving.sigmoid() * memory.tanh(), memory]


def by_recursion(layer: ChildSumTreeLSTM, graph: DGLGraph, states: Tensor) -> Tensor:
    """One tree after another, one token at a time."""
    dependents: list[list[int]] = [[] for _ in states]
    for dependent, head in zip(*(ends.tolist() for ends in graph.edges()), strict=True):
        dependents[head].append(dependent)
    inputs, outputs, zero = states.unbind(), {}, states.new_zeros(layer.width)

    def visit(token: int) -> list[Tensor]:
        heard = kept = zero
        if dependents[token]:
            hidden, memory = map(torch.stack, zip(*map(visit, dependents[token]), strict=True))
            forget = layer.forget_from_input(inputs[token]) + layer.forget_from_dependent(hidden)
            heard, kept = hidden.sum(dim=0), (forget.sigmoid() * memory).sum(dim=0)
        outputs[token] = _cell(layer, inputs[token], heard, kept)
        return outputs[token]

    for root in (graph.out_degrees() == 0).nonzero().flatten().tolist():
        visit(root)
    return torch.stack([outputs[token][0] for token in range(len(states))])


def by_propagation(layer: ChildSumTreeLSTM, graph: DGLGraph, states: Tensor) -> Tensor:
    """`dgl.prop_nodes_topo` with functions in Python, as DGL's tutorial has it."""

    def send(edges):
        return {"hidden": edges.src["hidden"], "memory": edges.src["memory"]}

    def reduce(nodes):
        hidden, memory = nodes.mailbox["hidden"], nodes.mailbox["memory"]
        own = layer.forget_from_input(nodes.data["input"]).unsqueeze(1)
        forget = (own + layer.forget_from_dependent(hidden)).sigmoid()
        return {"heard": hidden.sum(dim=1), "kept": (forget * memory).sum(dim=1)}

    def update(nodes):
        hidden, memory = _cell(layer, *(nodes.data[name] for name in ("input", "heard", "kept")))
        return {"hidden": hidden, "memory": memory}

    with graph.local_scope():
        zeros = {name: torch.zeros_like(states) for name in ("hidden", "memory", "heard", "kept")}
        graph.ndata.update({"input": states, **zeros})
        dgl.prop_nodes_topo(graph, send, reduce, apply_node_func=update)
        return graph.ndata["hidden"]


def _compare(graph: DGLGraph, width: int) -> dict[str, float]:
    layer, states = ChildSumTreeLSTM(width=width), torch.randn(graph.num_nodes(), width)
    states.requires_grad_()

    def timed(forward: Callable[..., Tensor], repeats: int) -> float:
        def both_ways() -> None:
            outputs.append(forward(layer, graph, states))
            outputs[-1].square().sum().backward()

        outputs: list[Tensor] = []
        spent = seconds(both_ways, repeats=repeats)
        torch.testing.assert_close(outputs[0], layer(graph, states), atol=1e-4, rtol=1e-4)
        return spent

    ours = timed(ChildSumTreeLSTM.forward, 7)
    return {
        f"width {width}: seconds": ours,
        f"width {width}: speedup over recursion": timed(by_recursion, 1) / ours,
        f"width {width}: speedup over prop_nodes_topo": timed(by_propagation, 5) / ours,
    }


def run() -> dict[str, float]:
    torch.manual_seed(0)
    graph = dependency_graph(load_parser().parse(raw("test")[:ARTICLES]))
    figures = {"trees": graph.batch_size, "tokens": graph.num_nodes()}
    return figures | {k: v for width in WIDTHS for k, v in _compare(graph, width).items()}
