"""The contracts of the two interfaces of the cluster graph: MergePolicy and Clusterer."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np
import torch

from graphcoref import registry
from graphcoref.data import KINDS
from graphcoref.graphs.cluster.clusterers import Clusterer, Step
from graphcoref.graphs.cluster.graph import ClusterGraph
from graphcoref.graphs.cluster.policies import LearnedPolicy, MergePolicy
from graphcoref.testing.rules import Subject
from graphcoref.testing.samples import Collection, labelled_documents


@torch.random.fork_rng(devices=[])
def check_policy(name: str, /, **options: Any) -> None:
    """Checks that a policy gives each edge a probability, before and after merges."""
    subject = Subject(registry.policies, name, options, interface=MergePolicy)
    policy, sample = subject.component, Collection.of(labelled_documents())

    def with_sums(graph: ClusterGraph) -> ClusterGraph:
        return replace(graph, sums=policy.sums(graph.table))

    with subject.given("single mentions"):
        first = with_sums(sample.cluster_graph())
        merged = first.contract(first.edges.pairs[first.edges.mean > 0.9])
    edgeless = with_sums(sample.without_pairs().cluster_graph())
    cases = {"single mentions": first, "merged clusters": merged, "a graph with no edges": edgeless}
    for case, graph in cases.items():
        with subject.given(case):
            before = graph.edges.totals.copy(), graph.edges.mean.copy()
            scores = policy(graph)
            subject.require(isinstance(scores, np.ndarray), "it must return a numpy array")
            subject.require_shape(scores, (len(graph.edges),))
            subject.require(((scores >= 0) & (scores <= 1)).all(), "scores must lie from 0 to 1")
            unchanged = map(np.array_equal, before, (graph.edges.totals, graph.edges.mean))
            subject.require(all(unchanged), "it must leave the graph as it was")
    with subject.given("merged clusters"):
        subject.require_reloads(lambda policy: policy(merged))
        if isinstance(policy, LearnedPolicy):
            subject.require_gradients(lambda: policy.logits(policy.observe(merged)))


@torch.random.fork_rng(devices=[])
def check_clusterer(name: str, /, **options: Any) -> None:
    """Checks that a clusterer only merges, heeds thresholds and never joins barred mentions."""
    subject = Subject(registry.clusterers, name, options, interface=Clusterer)
    sample = Collection.of(labelled_documents())
    first, chains = sample.cluster_graph(), sample.chains.numpy()

    def labels(graph: ClusterGraph, threshold: float = 0.5) -> np.ndarray:
        thresholds = np.full(len(KINDS), threshold)
        steps = list(subject.component.steps(graph, lambda state: state.edges.mean, thresholds))
        _check_steps(subject, steps)
        return steps[-1].graph.labels

    with subject.given("pairs that score above 0.8 or below 0.2"):
        found = labels(first)
        subject.require(
            _refines(found, chains), "it merges clusters that score below the threshold"
        )
        subject.require(len(set(found)) < len(found), "it merges nothing")
        subject.require(np.array_equal(found, labels(first)), "two runs must give the same chains")
    with subject.given("a threshold that no pair reaches"):
        fewer = len(set(labels(first, 1.0))) > len(set(found))
        subject.require(fewer, "it must merge less than at a threshold of 0.5")
    with subject.given("a graph with no edges"):
        unmerged = labels(sample.without_pairs().cluster_graph())
        subject.require(np.array_equal(unmerged, first.labels), "it must merge nothing")
    with subject.given("barred pairs"):
        barred = sample.pairs[np.equal(*found[sample.pairs].T)][::4]
        joined = np.equal(*labels(replace(first, barred=barred))[barred].T)
        subject.require(not joined.any(), "it joins mentions that `graph.barred` keeps apart")


def _check_steps(subject: Subject, steps: list[Step]) -> None:
    subject.require(steps, "it must yield at least the final state")
    subject.require(not len(steps[-1].contracted), "its last step must contract nothing")
    for step in steps:
        subject.require_shape(step.scores, (len(step.graph.edges),))
    for step, following in pairwise(steps):
        rule = "a step must not split a cluster"
        subject.require(_refines(step.graph.labels, following.graph.labels), rule)


def _refines(fine: np.ndarray, coarse: np.ndarray) -> bool:
    return len(set(zip(fine, coarse, strict=True))) == len(set(fine))
