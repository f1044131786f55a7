"""What an evaluation returns."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from graphcoref.data import LabelledDocument, Result
from graphcoref.evaluation.comparison import Comparison
from graphcoref.evaluation.metrics import Score, Scores


@dataclass(frozen=True, kw_only=True, repr=False)
class Evaluation:
    """A model's scores by kind of mention, with what they were computed from."""

    protocol: str
    split: str  # "all" for a corpus without splits
    conditions: tuple[str, ...]
    model: str
    scores: Mapping[str, Scores]
    within_document: Mapping[str, Scores]  # empty unless the protocol asks for them
    detection: Mapping[str, Score]  # empty if gold mentions were given
    notes: tuple[str, ...]
    gold: Sequence[LabelledDocument]
    result: Result  # its documents have the ids of `gold`
    comparisons: Mapping[str, Sequence[Comparison]]

    @property
    def label(self) -> str:
        """The protocol in full, to print with any of the scores."""
        return f"{self.protocol}, {self.split} ({'; '.join(self.conditions)})"

    def to_dict(self) -> dict[str, Any]:
        """What `graphcoref evaluate --json` prints."""
        optional = {
            "within_document": {kind: s.to_dict() for kind, s in self.within_document.items()},
            "detection": {kind: asdict(score) for kind, score in self.detection.items()},
            "notes": list(self.notes),
        }
        return {
            "protocol": self.protocol,
            "split": self.split,
            "conditions": list(self.conditions),
            "model": self.model,
            "documents": len(self.gold),
            **{kind: scores.to_dict() for kind, scores in self.scores.items()},
            **{name: value for name, value in optional.items() if value},
        }

    def __repr__(self) -> str:
        scores = ", ".join(f"{kind} {100 * s.conll:.1f}" for kind, s in self.scores.items())
        return f"<Evaluation of {self.model} under {self.label}: CoNLL F1 {scores}>"
