"""The contract of a GraphLayer."""

from typing import Any

import torch

from graphcoref import registry
from graphcoref.graphs import DGLGraph, dgl
from graphcoref.graphs.cluster.graph import EDGE_TYPES
from graphcoref.graphs.dependency.graph import RELATIONS, dependency_graph
from graphcoref.graphs.layers import GraphLayer
from graphcoref.testing.rules import Subject
from graphcoref.testing.samples import ONE_WORD, WIDTH, Collection, labelled_documents


@torch.random.fork_rng(devices=[])
def check_layer(name: str, /, **options: Any) -> None:
    """Checks a layer on sentences and, unless it is `sentences_only`, on cluster graphs."""

    def subject_for(relations: int) -> Subject:
        offered = {"width": WIDTH, "relations": relations}
        return Subject(registry.layers, name, options, interface=GraphLayer, **offered)

    sample, subject = Collection.of(labelled_documents()), subject_for(len(RELATIONS))
    _check_on(subject, sample.batch.graph, "a batch of sentences")
    with subject.given("a graph with no edges"):
        _check_output(subject, dependency_graph([ONE_WORD, ONE_WORD]))
    if subject.component.sentences_only:
        return

    first = sample.cluster_graph()
    merged = first.contract(first.edges.pairs[first.edges.mean > 0.9])
    views = [state.homogeneous(state.edges.mean > 0.5) for state in (first, merged)]
    case = "a cluster graph (set `sentences_only = True` if it needs trees or word order)"
    _check_on(subject_for(len(EDGE_TYPES)), dgl.batch(views), case)


def _check_on(subject: Subject, batch: DGLGraph, case: str) -> None:
    layer, states = subject.component, torch.randn(batch.num_nodes(), WIDTH)
    with subject.given(case):
        _check_output(subject, batch)
        subject.require_reloads(lambda layer: layer(batch, states))
        subject.require_gradients(lambda: layer(batch, states))
        output = layer(batch, states.requires_grad_())
        reached = output.requires_grad and (
            torch.autograd.grad(output, states, torch.rand_like(output), allow_unused=True)[0]
            is not None
        )
        subject.require(reached, "no gradient reaches the input states")
    parts = zip(dgl.unbatch(batch), states.split(batch.batch_num_nodes().tolist()), strict=True)
    singles = []
    for graph, rows in parts:
        with subject.given(
            f"one graph of {case}" if graph.num_edges() else "a graph with no edges"
        ):
            singles.append(layer(graph, rows))
    rule = "a graph must give the same states alone as in a batch"
    subject.require_close(output, torch.cat(singles), rule)


def _check_output(subject: Subject, graph: DGLGraph) -> None:
    states = torch.randn(graph.num_nodes(), WIDTH)
    before, fields = states.clone(), (set(graph.ndata), set(graph.edata), graph.num_edges())
    subject.require_shape(subject.component(graph, states), tuple(states.shape))
    subject.require(states.equal(before), "it must not change the input states in place")
    subject.require(
        fields == (set(graph.ndata), set(graph.edata), graph.num_edges()),
        "it must leave the graph as it was. Work inside `with graph.local_scope():`",
    )
