"""Scores, each from 0 to 1."""

from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True)
class Score:
    """One metric's verdict."""

    recall: float
    precision: float
    f1: float

    @classmethod
    def from_ratios(cls, *, recall: tuple[float, float], precision: tuple[float, float]) -> "Score":
        """From two (numerator, denominator) pairs. As in the official scorer, 0 / 0 is 0."""
        found, right = _divide(*recall), _divide(*precision)
        return cls(found, right, _divide(2 * found * right, found + right))

    @classmethod
    def from_counts(cls, common: float, *, key: float, response: float) -> "Score":
        """From how much the key and the response have, and how much they have in common."""
        return cls.from_ratios(recall=(common, key), precision=(common, response))


@dataclass(frozen=True)
class Scores:
    """Every metric's verdict on one response."""

    muc: Score
    bcub: Score
    ceafm: Score
    ceafe: Score
    blanc: Score
    lea: Score
    pairwise: Score
    notes: tuple[str, ...] = ()  # why a score is not what one might expect

    @property
    def conll(self) -> float:
        """The mean F1 of MUC, B³ and CEAF-e."""
        return (self.muc.f1 + self.bcub.f1 + self.ceafe.f1) / 3

    def to_dict(self) -> dict[str, Any]:
        """What `graphcoref score --json` prints."""
        metrics = asdict(self)
        del metrics["notes"]
        return {**metrics, "conll": self.conll}


def _divide(numerator: float, denominator: float) -> float:
    return float(numerator / denominator) if denominator else 0.0
