import numpy as np
import pytest
import torch

from graphcoref.errors import ConfigError
from graphcoref.graphs import dgl
from graphcoref.graphs.layers.bilstm import BiLSTM
from graphcoref.graphs.layers.treelstm import ChildSumTreeLSTM


def random_forest(seed, sizes):
    chance = np.random.default_rng(seed)
    trees = []
    for size in sizes:
        names = chance.permutation(size)
        heads = [names[chance.integers(place)] for place in range(1, size)]
        trees.append(
            dgl.graph((torch.tensor(names[1:]), torch.tensor(heads).long()), num_nodes=size)
        )
    return dgl.batch(trees)


def recursive(layer, graph, inputs):
    """Equations 2 to 8 of Tai et al., a node at a time."""

    def visit(node):
        below = [visit(child) for child in graph.predecessors(node).tolist()]
        summed = sum((h for h, _ in below), torch.zeros_like(inputs[node]))
        gates = layer.gates_from_input(inputs[node]) + layer.gates_from_dependents(summed)
        i, o, u = gates.chunk(3)
        c = i.sigmoid() * u.tanh()
        for h_k, c_k in below:
            f_k = layer.forget_from_input(inputs[node]) + layer.forget_from_dependent(h_k)
            c = c + f_k.sigmoid() * c_k
        return o.sigmoid() * c.tanh(), c

    return torch.stack([visit(node)[0] for node in range(len(inputs))])


@pytest.mark.parametrize("seed", range(4))
def test_batched_equals_recursive_in_values_and_gradients(seed):
    torch.manual_seed(seed)
    graph, layer = random_forest(seed, [1, 12, 5, 2, 20]), ChildSumTreeLSTM(width=6).double()
    inputs = torch.randn(40, 6, dtype=torch.double, requires_grad=True)
    direction, leaves = torch.randn_like(inputs), [inputs, *layer.parameters()]

    batched, plain = layer(graph, inputs), recursive(layer, graph, inputs)

    torch.testing.assert_close(batched, plain)
    torch.testing.assert_close(
        torch.autograd.grad(batched, leaves, direction),
        torch.autograd.grad(plain, leaves, direction),
    )


@pytest.mark.parametrize("edges", [([0, 1], [1, 0]), ([0, 0], [1, 2])], ids=["cycle", "two heads"])
def test_a_graph_that_is_no_forest_is_refused(edges):
    graph = dgl.graph(edges, num_nodes=3)
    with pytest.raises(ConfigError, match="forest"):
        ChildSumTreeLSTM(width=2)(graph, torch.zeros(3, 2))


def test_bilstm_reads_each_sentence_alone_in_both_directions():
    torch.manual_seed(0)
    sizes, layer, inputs = [3, 70, 1, 9], BiLSTM(width=4), torch.randn(83, 4)
    expected = [
        torch.cat([layer.rightward(words)[0], layer.leftward(words.flip(0))[0].flip(0)], dim=1)
        for words in inputs.split(sizes)
    ]
    torch.testing.assert_close(layer(random_forest(0, sizes), inputs), torch.cat(expected))
