"""Single linkage in one step, as CORE needs it for a million pairs."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Literal

import numpy as np
import torch
from torch import Tensor

from graphcoref.config.schema import Share
from graphcoref.data import KINDS
from graphcoref.graphs.cluster.clusterers import contraction
from graphcoref.graphs.cluster.clusterers.base import Clusterer, Policy, Step
from graphcoref.graphs.cluster.graph import ClusterGraph
from graphcoref.graphs.table import MentionTable
from graphcoref.papers.scorers.document_axes import DocumentAxes
from graphcoref.papers.scorers.lemma_keys import lemma_delta_scores
from graphcoref.registry import clusterers


@clusterers.register("connected")
class Connected(Clusterer):
    """Contracts all the edges that reach the threshold at once. It is meant for `single`.

    With `lemma_delta`, it starts from the clusters of lemma-δ; a `delta` left out is tuned. The
    "pipeline" `recipe` joins any two equal lemmas whose documents' TF-IDF cosine reaches δ. That
    of the "authors" is `greedy_clusters`, on the axes that CORE's scorer found.
    """

    delta: Tensor  # (kinds,)

    def __init__(
        self,
        *,
        lemma_delta: bool = False,
        delta: Share | None = None,
        recipe: Literal["pipeline", "authors"] = "pipeline",
    ) -> None:
        super().__init__()
        self.axes = DocumentAxes() if lemma_delta and recipe == "authors" else None
        self.lemma_delta, self.tunable = lemma_delta, lemma_delta and delta is None
        self.register_buffer("delta", torch.full((len(KINDS),), 0.5 if delta is None else delta))

    def steps(self, graph: ClusterGraph, policy: Policy, thresholds: np.ndarray) -> Iterator[Step]:
        """Every state from `graph` to the final one."""
        if self.lemma_delta:
            mentions = equal_lemmas(graph.table)
            mentions = mentions[self.linked(graph.table, mentions, self.delta.numpy())]
            for step in _connect(graph, partial(_spanned, mentions), np.ones(len(KINDS))):
                if len(step.contracted):
                    yield step
            graph = step.graph
        yield from _connect(graph, policy, thresholds)

    def linked(self, table: MentionTable, pairs: np.ndarray, deltas: np.ndarray) -> np.ndarray:
        """Which pairs (pairs, 2) of mentions lemma-δ links, with a δ for each kind."""
        if self.axes is None:
            scores = lemma_delta_scores(table, pairs)
            return (scores >= deltas[table["kind"][pairs[:, 0]]]) & (scores > 0)
        documents = self.axes.documents(table).numpy()
        return np.equal(*greedy_clusters(table, documents, deltas)[pairs].T)


def _connect(graph: ClusterGraph, policy: Policy, thresholds: np.ndarray) -> Iterator[Step]:
    if len(graph.barred):
        # Barred mentions could meet through others, unless clusters merge two at a time.
        yield from contraction.Contraction().steps(graph, policy, thresholds)
        return
    while True:
        scores, needed = policy(graph), thresholds[graph.kinds[graph.edges.pairs[:, 0]]]
        ready = np.flatnonzero((scores >= needed) & (scores > 0))
        yield Step(graph, scores, ready)
        if not len(ready):
            return
        graph = graph.contract(graph.edges.pairs[ready])


def _spanned(mentions: np.ndarray, graph: ClusterGraph) -> np.ndarray:
    """1 for each edge (edges,) whose clusters hold a pair (pairs, 2) of mentions, and else 0."""
    codes = np.sort(graph.labels[mentions], axis=1) @ [len(graph), 1]
    return np.isin(graph.edges.pairs @ [len(graph), 1], codes).astype(np.float32)


def equal_lemmas(table: MentionTable) -> np.ndarray:
    """The pairs (pairs, 2) of mentions with one kind and one head lemma."""
    lemmas, kinds = table["lemma"], table["kind"]
    return np.argwhere(np.triu((lemmas[:, None] == lemmas) & (kinds[:, None] == kinds), k=1))


def greedy_clusters(table: MentionTable, documents: np.ndarray, deltas: np.ndarray) -> np.ndarray:
    """Labels (mentions,) by complete linkage, given the documents' unit vectors and δ by kind.

    Each mention in turn joins the first cluster of its lemma whose documents are all like its own:
    (1 + cosine) / 2 reaches δ.
    """
    alike = (1 + documents @ documents.T) / 2
    np.fill_diagonal(alike, 1)
    labels, homes = np.arange(len(table)), table["document"]
    clusters: defaultdict[tuple[int, int], list[list[int]]] = defaultdict(list)
    for row, (kind, lemma) in enumerate(zip(table["kind"], table["lemma"], strict=True)):
        for members in clusters[kind, lemma]:
            if alike[homes[row], homes[members]].min() >= deltas[kind]:
                labels[row] = members[0]
                members.append(row)
                break
        else:
            clusters[kind, lemma].append([row])
    return labels
