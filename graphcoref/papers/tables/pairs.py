"""Scored pairs of mentions, and their precision, recall and F1 (Tanner 2019, 4.3.4)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from graphcoref.evaluation.metrics import Score


@dataclass(frozen=True)
class Pairs:
    """Columns (pairs, ...). `same` is the gold answer; a higher `score` means more alike."""

    columns: dict[str, np.ndarray]

    def __len__(self) -> int:
        return len(self["same"])

    def __getitem__(self, name: str) -> np.ndarray:
        return self.columns[name]

    @staticmethod
    def concatenate(parts: Sequence["Pairs"]) -> "Pairs":
        """The pairs of several collections."""
        return Pairs({name: np.concatenate([p[name] for p in parts]) for name in parts[0].columns})

    def where(self, chosen: np.ndarray) -> "Pairs":
        """The pairs that a mask (pairs,) picks."""
        return Pairs({name: column[chosen] for name, column in self.columns.items()})

    def by_scope(self) -> list["Pairs"]:
        """Those within a document, and those across two."""
        return [self.where(self["scope"] == scope) for scope in range(2)]

    def scored_by(self, scores: np.ndarray) -> "Pairs":
        """The same pairs with other scores (pairs,)."""
        return Pairs(self.columns | {"score": scores})

    def judged(self, threshold: float) -> Score:
        """How good it is to link the pairs whose score reaches the threshold."""
        linked, same = self["score"] >= threshold, self["same"]
        return Score.from_counts((linked & same).sum(), key=same.sum(), response=linked.sum())

    def best_threshold(self) -> float:
        """The threshold with the highest F1, midway between two scores."""
        values, ranks = np.unique(-self["score"].astype(float), return_inverse=True)
        if len(values) < 2:
            return -np.inf
        right, linked = np.bincount(ranks, self["same"]).cumsum(), np.bincount(ranks).cumsum()
        # Linking every pair is left out: a baseline's only threshold is then its own.
        best = np.argmax((right / (linked + right[-1]))[:-1])
        return -float(values[best] + values[best + 1]) / 2

    def at_best(self) -> Score:
        """The score at the best threshold for these very pairs: meant for dev."""
        return self.judged(self.best_threshold())
