"""Tunes, on dev, the clusterers that have more than one threshold."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import cache, partial

import numpy as np

from graphcoref.data import KINDS
from graphcoref.errors import ConfigError
from graphcoref.evaluation.metrics import conll_f1
from graphcoref.evaluation.metrics.links import b_cubed
from graphcoref.evaluation.metrics.overlaps import Overlaps
from graphcoref.evaluation.protocols import get_protocol
from graphcoref.graphs.cluster.clusterers.base import Policy, Step
from graphcoref.graphs.cluster.graph import ClusterGraph, components
from graphcoref.model.linking import Constraints, first_state
from graphcoref.model.model import Model
from graphcoref.papers.clustering.connected import Connected, equal_lemmas
from graphcoref.papers.clustering.two_pass import TwoPass
from graphcoref.papers.scorers.core import InputCosine
from graphcoref.papers.scorers.document_axes import DocumentAxes
from graphcoref.training.examples import UNKNOWN
from graphcoref.training.scoring import Scored
from graphcoref.training.tuning import tune_thresholds

COARSE, FINE = np.linspace(0.05, 0.95, 10), np.array([0, -0.025, 0.025, -0.049, 0.049])
COSINES = 1 - np.linspace(0.99, 0.03, 97) ** 2  # closer together near 1, where embeddings crowd
DELTAS = np.linspace(0.02, 0.98, 49)

Pass = Callable[[ClusterGraph, Policy, np.ndarray], Iterator[Step]]


@tune_thresholds.register
def tune_passes(clusterer: TwoPass, model: Model, dev: Scored) -> None:
    """Tunes the first pass for CoNLL F1 within documents, and then the second for that across."""

    def finish(steps: Pass, start: ClusterGraph, bars: np.ndarray) -> ClusterGraph:
        return deque(steps(start, model.policy, bars), maxlen=1)[0].graph

    def search(steps: Pass, start: ClusterGraph, gold: np.ndarray, rows: np.ndarray) -> float:
        def score(bar: float) -> float:
            labels = finish(steps, start, np.full(len(KINDS), bar)).labels
            return conll_f1(gold[rows], labels[rows])

        return _best(_best(COARSE, score) + FINE, score)

    first = first_state(model.policy, dev.table, dev.edges, Constraints())
    by_document = dev.chains * dev.table.document_count + dev.table["document"]
    for kind, rows in _labelled(model, dev):
        if get_protocol(model.config.training.protocol).repeated:
            _, chains, sizes = np.unique(by_document[rows], return_inverse=True, return_counts=True)
            rows = rows[sizes[chains] > 1]
        if clusterer.tunable:
            clusterer.within[kind] = search(clusterer.first_pass, first, by_document, rows)
        if KINDS[kind] not in model.config.thresholds:
            middle = finish(clusterer.first_pass, first, clusterer.within.numpy())
            model.thresholds[kind] = search(clusterer.second_pass, middle, dev.chains, rows)


@tune_thresholds.register
def tune_connected(clusterer: Connected, model: Model, dev: Scored) -> None:
    """Tunes for B³ F1, as CORE does: δ by itself, and then τ and δ in turn."""
    pairs, count = dev.edges.pairs, len(dev.table)
    scores = model.policy(first_state(model.policy, dev.table, dev.edges, Constraints()))
    by_tau = cache(lambda tau: _stars(pairs[scores >= tau], count))
    lemmas = equal_lemmas(dev.table) if clusterer.lemma_delta else pairs[:0]
    lemmas = lemmas[np.isin(lemmas @ [count, 1], np.sort(pairs, axis=1) @ [count, 1])]
    if clusterer.axes is not None:
        _borrow_axes(clusterer.axes, model)

    @cache
    def by_delta(delta: float) -> np.ndarray:
        linked = clusterer.linked(dev.table, lemmas, np.full(len(KINDS), delta))
        return _stars(lemmas[linked], count)

    def score(rows: np.ndarray, tau: float, delta: float) -> float:
        _, labels = components(np.vstack([by_tau(tau), by_delta(delta)]), count)
        return b_cubed(Overlaps.from_labels(dev.chains[rows], labels[rows])).f1

    for kind, rows in _labelled(model, dev):
        fixed = KINDS[kind] in model.config.thresholds
        tau, delta = model.thresholds[kind].item() if fixed else 1.0, clusterer.delta[kind].item()
        for _ in range(2 if clusterer.tunable else 1):
            if clusterer.tunable:
                delta = _best(DELTAS, partial(score, rows, tau))
            if not fixed:
                tau = _best(COSINES, partial(score, rows, delta=delta))
        model.thresholds[kind], clusterer.delta[kind] = tau, delta


def _borrow_axes(axes: DocumentAxes, model: Model) -> None:
    if not isinstance(scorer := model.pairs.scorer, InputCosine):
        raise ConfigError(
            "clusterer.recipe: the authors' lemma-δ compares documents as CORE does. "
            'Use the scorer "core" or "core-input", or the recipe "pipeline".'
        )
    axes.load_state_dict(scorer.input.state_dict(), strict=False)


def _best(values: np.ndarray, score: Callable[[float], float]) -> float:
    """The value with the best score. A small dev set has ties, and their middle is the safest."""
    scores = np.array([score(value) for value in values])
    return float(np.quantile(values[scores == scores.max()], 0.5, method="nearest"))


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
