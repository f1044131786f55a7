"""The checks catch the mistakes that authors make."""

from dataclasses import replace

import pytest
import torch
from torch import nn

from graphcoref import registry, testing
from graphcoref.formats import as_documents
from graphcoref.graphs import dgl
from graphcoref.graphs.layers.frontiers import frontiers
from graphcoref.layers import GraphLayer


def register_layer(forward):
    @registry.layers.register("faulty")
    class Faulty(GraphLayer):
        def __init__(self, *, width):
            super().__init__()
            self.mix = nn.Linear(width, width)
            self.unsaved = [nn.Linear(width, width)]

        def forward(self, graph, states):
            return forward(self, graph, states)


def scribble(layer, graph, states):
    graph.ndata["h"] = states
    return layer.mix(states)


@pytest.mark.parametrize(
    ("forward", "complaint"),
    [
        (lambda m, g, x: m.mix(x)[:, :3], "must have shape"),
        (lambda m, g, x: m.mix(x) / g.in_degrees()[:, None], "NaN or infinity"),
        (lambda m, g, x: m.mix(x).detach(), "no gradient reaches its parameters"),
        (lambda m, g, x: x @ m.mix.weight, 'no gradient reaches "mix.bias"'),
        (lambda m, g, x: m.mix(x.detach()), "no gradient reaches the input"),
        (lambda m, g, x: m.mix(x - x.mean(dim=0)), "alone as in a batch"),
        (lambda m, g, x: m.mix(x) * g.edata["relation"].max(), "fails on a graph with no edges"),
        (lambda m, g, x: m.mix(x.relu_()), "in place"),
        (lambda m, g, x: m.mix(nn.functional.dropout(x)), "two runs"),
        (lambda m, g, x: m.mix(m.unsaved[0](x)), "a saved copy"),
        (lambda m, g, x: m.mix(x) + 0 * len(frontiers(g).sizes), "sentences_only"),
        (scribble, "local_scope"),
    ],
)
def test_a_faulty_layer_is_told_its_fault(forward, complaint):
    register_layer(forward)
    with pytest.raises(testing.ContractError, match=f'layer "faulty".*{complaint}'):
        testing.check_layer("faulty")


def test_a_sound_layer_passes_and_the_random_state_is_kept():
    register_layer(lambda m, g, x: m.mix(x + dgl.ops.copy_u_mean(g, x)))
    state = torch.get_rng_state()
    testing.check_layer("faulty")
    assert torch.get_rng_state().equal(state)


@pytest.mark.parametrize(
    ("check", "known", "name", "method", "spoil", "complaint"),
    [
        ("features", "features", "syntax", "prepare", lambda y: y.flip(0), "alone as in a batch"),
        ("detector", "detectors", "given", "forward", lambda y: [m[1:] for m in y], "unchanged"),
        ("scorer", "scorers", "ccnn", "forward", lambda y: y - y.sum(), "whichever other pairs"),
        ("policy", "policies", "average", "forward", lambda y: 2 * y, "from 0 to 1"),
        ("clusterer", "clusterers", "contraction", "permitted", lambda y: y | True, "barred"),
        (
            "clusterer",
            "clusterers",
            "contraction",
            "steps",
            lambda y: [replace(step, contracted=[]) for step in y][::-1],
            "must not split",
        ),
    ],
)
def test_a_spoiled_component_fails(monkeypatch, check, known, name, method, spoil, complaint):
    factory = getattr(registry, known).get(name)
    sound = getattr(factory, method)
    monkeypatch.setattr(factory, method, lambda *arguments: spoil(sound(*arguments)))
    with pytest.raises(testing.ContractError, match=complaint):
        getattr(testing, f"check_{check}")(name)


def test_the_toy_corpus_has_one_name_for_each_entity_chain():
    records, names = testing.toy_corpus(topics=3), {}
    for record, document in zip(records, as_documents(records), strict=True):
        for mention in record["mentions"]:
            word = document.text[mention["start"] : mention["end"]]
            assert word in document.words
            assert mention["kind"] == "event" or names.setdefault(mention["chain"], word) == word
    assert len(records) == 12
