"""CoNLL F1 as sums over stories, so that two systems can be compared on resamples of those."""

from collections.abc import Sequence

import numpy as np

from graphcoref.evaluation.metrics.ceaf import Aligner
from graphcoref.evaluation.metrics.overlaps import Overlaps

RESAMPLES = 2000


def tally(gold: np.ndarray, predicted: np.ndarray, stories: np.ndarray) -> dict[str, np.ndarray]:
    """From three labels (mentions,), each story's share of the sums behind CoNLL F1.

    A share is (MUC, B³, CEAF-e) × (recall, precision) × (numerator, denominator). A chain that
    spans stories is shared out by mention, so the shares add up to the whole score.
    """
    table = Overlaps.from_labels(gold, predicted)
    counts = table.counts
    sizes = np.stack([table.key_sizes[table.rows], table.response_sizes[table.columns]])
    aligned = Aligner(table).aligned(2 * counts / sizes.sum(axis=0))
    by_cell = [
        (1 - 1 / counts, 1 - 1 / sizes),
        (counts / sizes, np.ones_like(sizes)),
        (2 * aligned / sizes.sum(axis=0), 1 / sizes),
    ]
    shares = np.array([np.broadcast_arrays(*ratio) for ratio in by_cell]).transpose(3, 0, 2, 1)
    # The cells are in the order of their two labels.
    _, cells = np.unique(np.column_stack([gold, predicted]), axis=0, return_inverse=True)
    return {str(name): shares[cells[stories == name]].sum(axis=0) for name in np.unique(stories)}


def conll_of(sums: np.ndarray) -> np.ndarray:
    """Maps summed shares (..., 3, 2, 2) to CoNLL F1 (...)."""
    recall, precision = np.moveaxis(sums[..., 0] / sums[..., 1].clip(min=1e-9), -1, 0)
    return (2 * recall * precision / (recall + precision).clip(min=1e-9)).mean(axis=-1)


def whole_score(shares: dict[str, np.ndarray]) -> float:
    """CoNLL F1 over all the stories of a tally."""
    return float(conll_of(np.sum([*shares.values()], axis=0)))


def resampled(systems: Sequence[dict[str, np.ndarray]]) -> np.ndarray:
    """Each system's CoNLL F1 (systems, RESAMPLES) on the same draws of the stories they share."""
    stories = sorted(set.intersection(*map(set, systems)))
    shares = np.array([[system[story] for story in stories] for system in systems])
    even = np.full(len(stories), 1 / len(stories))
    draws = np.random.default_rng(0).multinomial(len(stories), even, RESAMPLES)
    return conll_of(np.einsum("rs,as...->ar...", draws, shares))
