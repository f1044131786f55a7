"""A model: from parsed documents to chains, through the three graphs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn

from graphcoref import registry
from graphcoref.config import Config, build
from graphcoref.data import KINDS, Document
from graphcoref.errors import InputError
from graphcoref.graphs import DGLGraph
from graphcoref.graphs.candidate.columns.meaning import describe_meaning
from graphcoref.graphs.candidate.graph import candidate_graph, unique_pairs
from graphcoref.graphs.candidate.stories import Stories, TermWeights
from graphcoref.graphs.cluster.articles import article_steps
from graphcoref.graphs.cluster.clusterers.base import Clusterer, Policy, Step, final
from graphcoref.graphs.cluster.confidence import Calibrator
from graphcoref.graphs.cluster.conflicts import keep_events_apart
from graphcoref.graphs.cluster.edges import CoreferenceEdges
from graphcoref.graphs.cluster.graph import ClusterGraph, stars
from graphcoref.graphs.cluster.names import keep_names_apart
from graphcoref.graphs.cluster.policies import MergePolicy
from graphcoref.graphs.dependency.frames.network import FrameNetwork
from graphcoref.graphs.dependency.graph import dependency_graph
from graphcoref.graphs.table import MentionTable
from graphcoref.model import reading
from graphcoref.model.articles import ArticleNetwork
from graphcoref.model.constraints import find_constraints
from graphcoref.model.linking import (
    Constraints,
    Linking,
    all_links,
    coreference_edges,
    first_state,
    unsettled,
)
from graphcoref.model.networks import DetectionNetwork, Features, PairNetwork
from graphcoref.model.reading import ARTICLE, EMBEDDED, Read
from graphcoref.progress import track

BATCH_PAIRS = 200_000
UNCONSTRAINED = Constraints()


@dataclass(frozen=True)
class Graphs:
    """The three graphs behind a result. Mentions are numbered as in `documents`, in order."""

    documents: list[Document]  # parsed, with their mentions
    dependencies: DGLGraph
    candidates: DGLGraph  # with a `score` on each edge
    steps: list[Step]  # each state of the cluster graph

    @property
    def clusters(self) -> DGLGraph:
        """The final cluster heterograph."""
        return self.steps[-1].graph.heterograph()


class Model(nn.Module):
    """Reads each article, scores pairs of mentions, and clusters them. `forward` shows how."""

    thresholds: Tensor  # (kinds,) the merge probability at which contraction stops

    def __init__(self, config: Config) -> None:
        super().__init__()
        self.config = config
        self.terms = TermWeights(titles=config.reads_dates)
        self.detection = DetectionNetwork(config)
        self.pairs = PairNetwork(config)
        self.policy: MergePolicy = build(registry.policies, config.policy, where="policy")
        self.clusterer: Clusterer = build(registry.clusterers, config.clusterer, where="clusterer")
        self.calibrator = Calibrator(two_passes=config.article is not None)
        self.article: ArticleNetwork | None = None
        if config.article:
            self.article = ArticleNetwork(config, input_width=self.detection.width)
        self.frames: FrameNetwork | None = None
        if config.frames:
            width = self.detection.features.each[0].width
            self.frames = FrameNetwork(config.frames, input_width=width)
        chosen = {str(kind): value for kind, value in config.thresholds.items()}
        self.register_buffer("thresholds", torch.tensor([chosen.get(kind, 0.5) for kind in KINDS]))

    def forward(self, documents: Sequence[Document], thresholds: np.ndarray) -> Graphs:
        """The whole way from parsed documents to chains, with every graph kept."""
        documents, table = self.read(documents)
        if table is None:
            raise InputError("the documents have no mentions, and so no graphs. Give more text.")
        copies = find_constraints(
            documents, None, across_documents=True, dated=self.config.reads_dates
        )
        edges = self.score(table, copies)
        steps = list(self.cluster(table, edges, thresholds, copies))

        pairs, scores = all_links(table, edges, steps[-1].graph.labels)
        candidates = candidate_graph(pairs, len(table))
        candidates.edata["score"] = torch.from_numpy(scores)
        return Graphs(documents, dependency_graph(documents), candidates, steps)

    @torch.no_grad()
    def read(
        self, documents: Sequence[Document], prepared: Sequence[Sequence[Tensor]] | None = None
    ) -> Read:
        """All that depends on one article alone: its mentions, and their rows if there are any.

        Training brings each document's `prepared` features, and adds the scorer's rows itself.
        """
        read = partial(self._read_batch, prepared)
        documents, table = reading.read_in_batches(documents, read, cut=prepared is None)
        if table is None:
            return documents, None
        table = replace(table, terms=self.terms(documents))
        if self.article:
            embedded = reading.embedded_columns(table, ARTICLE)
            for name in embedded:
                del table.columns[ARTICLE + name]
            table = table.with_columns(self.article(table, embedded))
        return documents, table

    @torch.no_grad()
    def score(
        self, table: MentionTable, constraints: Constraints, *, across_documents: bool = True
    ) -> CoreferenceEdges:
        """Finds and scores the candidate pairs. The joined pairs are among them, and score 1."""
        stories, joined = Stories(table.terms), unique_pairs(constraints.joined, len(table))
        found = self.pairs.retrieve(table, stories if across_documents else None)
        if self.config.article and not across_documents:
            deferred = [KINDS.index(kind) for kind in self.config.article.deferred]
            found = found[np.isin(table["kind"][found[:, 0]], deferred)]
        pairs = unique_pairs(np.vstack([found, joined]), len(table))
        embedded = reading.embedded_columns(table, EMBEDDED)
        logits = [
            self.pairs.scorer(self.pairs.evidence(batch, table, stories), table, embedded)
            for batch in track(np.array_split(pairs, 1 + len(pairs) // BATCH_PAIRS), "Scoring")
        ]
        scores = torch.cat(logits).sigmoid()
        scores[torch.from_numpy(np.isin(pairs @ [len(table), 1], joined @ [len(table), 1]))] = 1
        return coreference_edges(table, pairs, scores, stories)

    @torch.no_grad()
    def cluster(
        self,
        table: MentionTable,
        edges: CoreferenceEdges,
        thresholds: np.ndarray,
        constraints: Constraints = UNCONSTRAINED,
        *,
        policy: Policy | None = None,
        settled: np.ndarray | None = None,
    ) -> Iterator[Step]:
        """Every state of the cluster graph: within articles if there is a first pass, then across.

        Mentions with the same number in `settled` (mentions,), other than -1, have been linked with
        more of their context than the table has. Only other mentions can unite their chains.
        """
        if self.article and settled is None:
            # A threshold above the model's own takes the first pass as far towards 1.
            own, usual = self.article.thresholds, self.thresholds.numpy()
            caution = ((thresholds - usual) / (1 - usual).clip(min=1e-6)).clip(min=0)
            for step in article_steps(table, own + caution * (1 - own), **vars(constraints)):
                yield step
            constraints = replace(constraints, joined=stars(step.graph.labels))

        def scores(graph: ClusterGraph) -> np.ndarray:
            found = (policy or self.policy)(graph)
            found = found if settled is None else found * unsettled(graph, settled)
            found = keep_events_apart(graph, found)
            return keep_names_apart(graph, found) if self.article else found

        first = first_state(self.policy, table, edges, constraints)
        yield from self.clusterer.steps(first, scores, thresholds)

    @torch.no_grad()
    def link(
        self,
        table: MentionTable,
        *,
        thresholds: np.ndarray,
        constraints: Constraints,
        across_documents: bool = True,
        settled: np.ndarray | None = None,
    ) -> Linking:
        """Scores and clusters a table, and keeps only the final chains with their confidence."""
        edges = self.score(table, constraints, across_documents=across_documents)
        last = final(self.cluster(table, edges, thresholds, constraints, settled=settled))
        confidence = self.calibrator(self.calibrator.inputs(edges, last)).sigmoid().numpy()
        return Linking(last.graph.labels, confidence, *all_links(table, edges, last.graph.labels))

    @property
    def features(self) -> list[Features]:
        """What is prepared for a text, in order: the encoder's, then any of the first pass's."""
        own = self.config.article and self.config.article.features
        return [self.pairs.features, self.detection.features] if own else [self.pairs.features]

    def prepare(self, documents: Sequence[Document]) -> list[Tensor]:
        """The fixed part of each feature (tokens, its width)."""
        return [rows for features in self.features for rows in features.prepare(documents)]

    def input_names(self) -> dict[str, list[str]]:
        """The named columns that each network's weights read, in order."""
        return {
            **({"article": self.article.evidence.columns} if self.article else {}),
            "scorer": self.pairs.evidence.columns,
            "policy": list(self.policy.columns),
            "calibrator": list(self.calibrator.columns),
        }

    def _read_batch(
        self,
        known: Sequence[Sequence[Tensor]] | None,
        documents: list[Document],
        numbers: list[int],
    ) -> Read:
        if known is None:
            prepared = self.prepare(documents)
        else:
            prepared = [torch.cat(rows) for rows in zip(*(known[n] for n in numbers), strict=True)]
        graph, inputs = dependency_graph(documents), self.detection.inputs(documents, prepared)
        found = self.detection.detector(documents, graph, inputs)
        documents = [replace(d, mentions=tuple(m)) for d, m in zip(documents, found, strict=True)]
        if not any(found):
            return documents, None
        roles = None
        if self.frames and self.frames.trained:
            documents, roles = self.frames(documents, graph, self.detection.vectors(prepared))
        batch, feature = reading.mention_batch(documents, graph, roles), self.pairs.features.each[0]
        columns = batch.table.columns
        columns.update(describe_meaning(batch, feature, prepared[0], leaning=not self.article))
        columns.update(self.pairs.evidence.describe(batch))
        if self.article:
            self.article.describe(batch)
            columns.update(reading.as_columns(self.article.embed(batch, inputs), ARTICLE))
        if known is None:
            columns.update(reading.as_columns(self.pairs.embed(batch, prepared), EMBEDDED))
        return documents, batch.table
