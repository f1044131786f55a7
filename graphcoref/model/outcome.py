"""What goes into linking and what comes out, as plain arrays that need no torch."""

from dataclasses import dataclass, field

import numpy as np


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
