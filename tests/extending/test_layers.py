"""The built-in layers against their equations."""

import pytest
import torch
from torch import nn

from graphcoref.graphs import dgl
from graphcoref.registry import layers

HEADS = [2, 0, -1, 2, 3, -1, 5, -1]
RELATIONS = torch.tensor([2, 0, 1, 2, 0])


@pytest.fixture
def forest():
    torch.manual_seed(0)
    dependents = [token for token, head in enumerate(HEADS) if head >= 0]
    graph = dgl.graph((dependents, [HEADS[token] for token in dependents]), num_nodes=len(HEADS))
    graph.edata["relation"] = RELATIONS
    return graph, torch.randn(len(HEADS), 5)


def test_topdown_is_an_lstm_along_each_path_from_the_root(forest):
    graph, states = forest
    layer, lstm = layers.get("topdown")(width=5), nn.LSTM(5, 5)
    lstm.load_state_dict({f"{name}_l0": value for name, value in layer.cell.state_dict().items()})

    def path(token):
        return [*path(HEADS[token]), token] if token >= 0 else []

    expected = torch.stack([lstm(states[path(token)])[0][-1] for token in range(len(HEADS))])
    torch.testing.assert_close(layer(graph, states), expected)


def test_gcn_is_the_normalised_adjacency_with_self_loops(forest):
    graph, states = forest
    layer, adjacency = layers.get("gcn")(width=5), torch.eye(len(HEADS))
    adjacency[graph.edges()[::-1]] = 1
    normalised = adjacency / (adjacency.sum(1, keepdim=True) * adjacency.sum(0)).sqrt()
    expected = normalised @ states @ layer.convolution.weight + layer.convolution.bias
    torch.testing.assert_close(layer(graph, states), expected.relu())


@pytest.mark.parametrize("bases", [2, None])
def test_rgcn_equals_the_plain_module_of_dgl(forest, bases):
    graph, states = forest
    layer = layers.get("rgcn")(width=5, relations=4, bases=bases)
    plain = dgl.nn.RelGraphConv(5, 5, 4, "basis" if bases else None, bases)
    plain.load_state_dict(layer.convolution.state_dict())
    shares = torch.tensor([[0.5], [1], [0.5], [1], [1]])
    torch.testing.assert_close(layer(graph, states), plain(graph, states, RELATIONS, shares).relu())


def test_with_gat_a_token_hears_itself_and_its_dependents_whatever_the_heads(forest):
    graph, states = forest
    output = layers.get("gat")(width=5, heads=3)(graph, states.requires_grad_())
    output[2].sum().backward()
    assert output.shape == states.shape
    assert states.grad.any(dim=1).nonzero().flatten().tolist() == [0, 2, 3]
