"""What a mention's confidence should be, and how far a model's is from that."""

import numpy as np

BINS = 10


def true_shares(labels: np.ndarray, chains: np.ndarray) -> np.ndarray:
    """What confidence should be (mentions,), given each mention's cluster and its gold chain."""
    _, cell, overlaps = np.unique(
        np.column_stack([labels, chains]), axis=0, return_inverse=True, return_counts=True
    )
    _, chain, lengths = np.unique(chains, return_inverse=True, return_counts=True)
    others = np.bincount(labels)[labels] - 1
    return np.where(others > 0, (overlaps[cell] - 1) / others.clip(min=1), lengths[chain] == 1)


def calibration_error(confidence: np.ndarray, truth: np.ndarray) -> float:
    """The mean gap between confidence and the truth, in bins of equal width."""
    bins = (confidence * BINS).astype(int).clip(max=BINS - 1)
    return float(np.abs(np.bincount(bins, confidence - truth)).sum() / max(len(truth), 1))
