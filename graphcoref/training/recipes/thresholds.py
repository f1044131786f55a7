"""Tunes, on dev, the clusterers that have more than one threshold."""

from collections import deque
from collections.abc import Iterator
from itertools import product

import numpy as np

from graphcoref.clusterers import Step
from graphcoref.clusterers.connected import Connected
from graphcoref.clusterers.two_pass import TwoPass
from graphcoref.data import KINDS
from graphcoref.graphs.clusters import ClusterGraph, components
from graphcoref.metrics import conll_f1
from graphcoref.metrics.links import b_cubed
from graphcoref.metrics.overlaps import Overlaps
from graphcoref.pipeline.linking import Constraints, first_state
from graphcoref.pipeline.model import Model
from graphcoref.scorers.lemma_keys import lemma_delta_scores
from graphcoref.training.examples import UNKNOWN
from graphcoref.training.scoring import Scored
from graphcoref.training.tuning import tune_thresholds

GRID = np.linspace(0.025, 0.975, 39)
COSINES = np.linspace(0.01, 0.99, 99)
DELTAS = np.linspace(0.02, 0.98, 49)


@tune_thresholds.register
def tune_passes(clusterer: TwoPass, model: Model, dev: Scored) -> None:
    """Tunes the first pass for CoNLL F1 within documents, and then the second for that across."""

    def last(steps: Iterator[Step]) -> ClusterGraph:
        return deque(steps, maxlen=1)[0].graph

    def best(trials: list[ClusterGraph], gold: np.ndarray, rows: np.ndarray) -> float:
        scores = np.array([conll_f1(gold[rows], trial.labels[rows]) for trial in trials])
        # A small dev set has ties, and the middle of them is the safest.
        return float(np.quantile(GRID[scores == scores.max()], 0.5, method="nearest"))

    graph, policy = first_state(model.policy, dev.table, dev.edges, Constraints()), model.policy
    bars = GRID[:, None].repeat(len(KINDS), axis=1)
    if clusterer.tunable:
        trials = [last(clusterer.first_pass(graph, policy, bar)) for bar in bars]
        by_document = dev.chains * dev.table.document_count + dev.table["document"]
        for kind, rows in _labelled(model, dev):
            clusterer.within[kind] = best(trials, by_document, rows)
    if untuned := [(k, r) for k, r in _labelled(model, dev) if not _is_fixed(model, k)]:
        graph = last(clusterer.first_pass(graph, policy, clusterer.within.numpy()))
        trials = [last(clusterer.second_pass(graph, policy, bar)) for bar in bars]
        for kind, rows in untuned:
            model.thresholds[kind] = best(trials, dev.chains, rows)


@tune_thresholds.register
def tune_connected(clusterer: Connected, model: Model, dev: Scored) -> None:
    """Tunes τ, and δ with it, for B³ F1, as CORE does."""
    pairs = dev.edges.pairs
    scores = model.policy(first_state(model.policy, dev.table, dev.edges, Constraints()))
    lemmas = lemma_delta_scores(dev.table, pairs) * clusterer.lemma_delta
    for kind, rows in _labelled(model, dev):
        taus = [model.thresholds[kind].item()] if _is_fixed(model, kind) else COSINES.tolist()
        deltas = DELTAS.tolist() if clusterer.tunable else [clusterer.delta[kind].item()]
        by_tau = {tau: _stars(pairs[scores >= tau], len(dev.table)) for tau in taus}
        by_delta = {delta: _stars(pairs[lemmas >= delta], len(dev.table)) for delta in deltas}
        trials = {}
        for tau, delta in product(taus, deltas):
            _, labels = components(np.vstack([by_tau[tau], by_delta[delta]]), len(dev.table))
            trials[tau, delta] = b_cubed(Overlaps.from_labels(dev.chains[rows], labels[rows])).f1
        model.thresholds[kind], clusterer.delta[kind] = max(trials, key=trials.__getitem__)


def _stars(pairs: np.ndarray, count: int) -> np.ndarray:
    """One pair for each node (count, 2), which make the same components as all the pairs."""
    _, labels = components(pairs, count)
    _, firsts = np.unique(labels, return_index=True)
    return np.column_stack([np.arange(count), firsts[labels]])


def _labelled(model: Model, dev: Scored) -> Iterator[tuple[int, np.ndarray]]:
    """Each kind that the model resolves and dev has labels for, with those mentions."""
    for kind in map(KINDS.index, model.config.kinds):
        rows = np.flatnonzero((dev.table["kind"] == kind) & (dev.chains != UNKNOWN))
        if len(rows):
            yield kind, rows


def _is_fixed(model: Model, kind: int) -> bool:
    return KINDS[kind] in model.config.thresholds
