"""The stage that sees mentions together: candidates, their scores, and the first cluster graph."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import torch
from torch import Tensor

from graphcoref.config import Config
from graphcoref.data import KINDS
from graphcoref.graphs import DGLGraph
from graphcoref.graphs.candidate.evidence.pairs import compare
from graphcoref.graphs.candidate.evidence.stories import Stories
from graphcoref.graphs.candidate.graph import candidate_graph, candidate_pairs, unique_pairs
from graphcoref.graphs.candidate.scorers import PairScorer
from graphcoref.graphs.cluster.confidence import support
from graphcoref.graphs.cluster.edges import CoreferenceEdges
from graphcoref.graphs.cluster.graph import ClusterGraph
from graphcoref.graphs.cluster.policies import MergePolicy
from graphcoref.graphs.table import MentionTable
from graphcoref.model.networks import Model
from graphcoref.model.reading import embedded_columns
from graphcoref.progress import track

BATCH_PAIRS = 200_000


def _no_pairs() -> np.ndarray:
    return np.empty((0, 2), dtype=np.int64)


@dataclass(frozen=True)
class Constraints:
    """Pairs (pairs, 2) of the table's rows that must, or must not, share a chain."""

    joined: np.ndarray = field(default_factory=_no_pairs)
    barred: np.ndarray = field(default_factory=_no_pairs)


@dataclass(frozen=True)
class Linking:
    """A partition of a table's mentions, and the scored pairs behind it."""

    labels: np.ndarray  # (mentions,) chains numbered from 0
    confidence: np.ndarray  # (mentions,)
    pairs: np.ndarray  # (pairs, 2)
    scores: np.ndarray  # (pairs,)

    @staticmethod
    def empty() -> "Linking":
        """That of no mentions."""
        nothing = np.empty(0, dtype=np.float32)
        return Linking(nothing.astype(np.int64), nothing, _no_pairs(), nothing)


@torch.no_grad()
def link(
    model: Model,
    table: MentionTable,
    *,
    thresholds: np.ndarray,
    constraints: Constraints,
    across_documents: bool = True,
    settled: np.ndarray | None = None,
) -> Linking:
    """Clusters the table's mentions.

    Mentions with the same number in `settled` (mentions,), other than -1, have been linked with
    more of their context than the table has. Only other mentions can bring their chains together.
    """
    edges = score_candidates(model, table, constraints.joined, across_documents=across_documents)
    policy = model.policy if settled is None else partial(_unsettled, model.policy, settled)
    first = first_state(model.policy, table, edges, constraints)
    final = model.clusterer(first, policy, thresholds)
    confidence = model.calibrator(support(edges, final)).sigmoid().numpy()
    return Linking(final.graph.labels, confidence, edges.pairs, edges.mean)


@torch.no_grad()
def score_candidates(
    model: Model, table: MentionTable, joined: np.ndarray, *, across_documents: bool = True
) -> CoreferenceEdges:
    """Finds and scores the candidate pairs. The `joined` pairs are among them, and score 1."""
    stories = Stories(table.terms)
    pairs = find_candidates(model.config, table, stories, across_documents=across_documents)
    pairs = unique_pairs(np.vstack([pairs, joined]), len(table))
    embedded = embedded_columns(table)
    graphs = candidate_batches(model.pairs.scorer, table, pairs, stories)
    scores = torch.cat([model.pairs.scorer(graph, table, embedded) for graph in graphs]).sigmoid()
    certain = np.isin(pairs @ [len(table), 1], np.sort(joined, axis=1) @ [len(table), 1])
    scores[torch.from_numpy(certain)] = 1
    return coreference_edges(table, pairs, scores, stories)


def find_candidates(
    config: Config, table: MentionTable, stories: Stories, *, across_documents: bool
) -> np.ndarray:
    """The pairs (pairs, 2) worth scoring, of the kinds that the model resolves."""
    vectors = stories.vectors() if across_documents else None
    pairs = candidate_pairs(table, config.candidates, stories=vectors)
    return pairs[np.isin(table["kind"][pairs[:, 0]], [KINDS.index(k) for k in config.kinds])]


def candidate_batches(
    scorer: PairScorer, table: MentionTable, pairs: np.ndarray, stories: Stories
) -> Iterator[DGLGraph]:
    """Candidate graphs that share out the pairs, with evidence if the scorer reads it."""
    for batch in track(np.array_split(pairs, 1 + len(pairs) // BATCH_PAIRS), "Scoring"):
        yield prepared_candidates(scorer, table, batch, stories)


def prepared_candidates(
    scorer: PairScorer, table: MentionTable, pairs: np.ndarray, stories: Stories
) -> DGLGraph:
    """The candidate graph of the pairs, ready for the scorer."""
    graph = candidate_graph(pairs, len(table))
    if scorer.reads_evidence:
        graph.edata["evidence"] = compare(graph, table, stories)
    return graph


def coreference_edges(
    table: MentionTable, pairs: np.ndarray, scores: Tensor, stories: Stories
) -> CoreferenceEdges:
    """Scored pairs, which also sum: story similarity, pairs within a document, and their scores."""
    one, other = table["document"][pairs].T
    within, values = one == other, scores.numpy()
    story = stories.similarities[one, other, 0]
    return CoreferenceEdges.of_pairs(pairs, values, story, within, within * values)


def first_state(
    policy: MergePolicy, table: MentionTable, edges: CoreferenceEdges, constraints: Constraints
) -> ClusterGraph:
    """The cluster graph that contraction starts from."""
    graph = ClusterGraph.of_mentions(
        table, edges, barred=constraints.barred, sums=policy.sums(table)
    )
    return graph.contract(constraints.joined) if len(constraints.joined) else graph


def _unsettled(policy: MergePolicy, settled: np.ndarray, graph: ClusterGraph) -> np.ndarray:
    """The policy's scores, with zero between clusters that lie wholly in one settled group."""
    groups = np.empty(len(graph), dtype=settled.dtype)
    groups[graph.labels] = settled
    groups[graph.labels[groups[graph.labels] != settled]] = -1
    one, other = groups[graph.edges.pairs].T
    return policy(graph) * ((one != other) | (one < 0))
