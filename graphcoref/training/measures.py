"""What each stage is scored by on dev, after every epoch. docs/training.md names them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch

from graphcoref.data import KINDS, LabelledDocument, MentionSpan
from graphcoref.evaluation.corpus import is_validated
from graphcoref.evaluation.metrics import Score, conll_f1
from graphcoref.graphs import dgl
from graphcoref.graphs.candidate.graph import pairs_of
from graphcoref.graphs.candidate.scorers.base import edge_labels
from graphcoref.graphs.cluster.articles import article_steps
from graphcoref.graphs.cluster.clusterers.base import final
from graphcoref.model.linking import Constraints
from graphcoref.model.model import Model
from graphcoref.model.networks import PairNetwork
from graphcoref.training.detection import TrainingBatch
from graphcoref.training.episodes import Episode
from graphcoref.training.examples import stack_prepared

MOST_PAIRS = 200_000  # all pairs of a dev set can cost more than the epoch that they follow


def reading_scores(model: Model, dev: Sequence[TrainingBatch]) -> dict[str, float]:
    """The F1 of the detector's mentions, and the first pass's CoNLL F1 on the labelled ones."""
    detection, scores = model.detection, {}
    counts = np.zeros(3, dtype=int)
    gold: list[str] = []
    found: list[str] = []
    for number, step in enumerate(dev):
        documents = [item.document for item in step.labelled]
        inputs = detection.inputs(documents, stack_prepared(step.examples))
        if any(True for _ in detection.detector.parameters()):
            bare = [replace(document, mentions=None) for document in documents]
            detected = detection.detector(bare, step.graph, inputs)
            counts += np.sum([*map(_mention_counts, step.labelled, detected)], axis=0)
        if article := model.article:
            table = step.batch.table
            table = table.with_columns(article(table, article.embed(step.batch, inputs)))
            last = final(article_steps(table, article.thresholds, **vars(Constraints())))
            gold += [f"{number} {at} {c}" for at, i in enumerate(step.labelled) for c in i.chains]
            found += [f"{number} {label}" for label in last.graph.labels]
    right, key, response = counts.tolist()
    if key:
        scores["mention F1"] = Score.from_counts(right, key=key, response=response).f1
    if gold:
        scores["CoNLL F1 in articles"] = conll_f1(np.array(gold), np.array(found))
    return {name: float(score) for name, score in scores.items()}


def _mention_counts(item: LabelledDocument, found: Sequence[MentionSpan]) -> tuple[int, int, int]:
    """Right, labelled and found. Corpora differ on where mentions start, so only ends count."""
    labelled = item.document.mentions or ()
    kinds = {mention.kind for mention in labelled}
    key, response = (
        {(m.kind, m.end) for m in side if m.kind in kinds and is_validated(item, m.start)}
        for side in (labelled, found)
    )
    return len(key & response), len(key), len(response)


def pair_scores(network: PairNetwork, dev: Sequence[Episode]) -> dict[str, float]:
    """By kind, the average precision over the candidate pairs, or a fixed sample of them."""
    graphs = [episode.candidates(network) for episode in dev]
    share = MOST_PAIRS / max(sum(graph.num_edges() for graph in graphs), 1)
    chance, parts = np.random.default_rng(0), []
    for episode, whole in zip(dev, graphs, strict=True):
        data = episode.data
        same, known = edge_labels(whole, torch.from_numpy(data.chains))
        kept = known & torch.from_numpy(chance.random(len(known)) < share)
        graph = dgl.edge_subgraph(whole, kept.nonzero().flatten(), relabel_nodes=False)
        embedded = network.embed(episode.batch, stack_prepared(data.examples))
        logits = network.scorer(graph, data.table, embedded)
        parts.append((data.table["kind"][pairs_of(graph)[:, 0]], same[kept], logits))
    kinds, right, scores = map(np.concatenate, zip(*parts, strict=True))
    return {
        f"{kind} AP": average_precision(right[own], scores[own])
        for index, kind in enumerate(KINDS)
        if right[own := kinds == index].any()
    }


def average_precision(right: np.ndarray, scores: np.ndarray) -> float:
    """The mean, over the right pairs, of the precision among all that score at least as high."""
    ranked, hits = np.sort(-scores), np.sort(-scores[right > 0])
    found, among = (np.searchsorted(each, hits, side="right") for each in (hits, ranked))
    return float(np.mean(found / among))
