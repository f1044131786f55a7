"""The key and the response of one kind of mention, side by side."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from graphcoref.data import LabelledDocument, Result
from graphcoref.errors import GraphcorefWarning
from graphcoref.evaluation.corpus import is_validated
from graphcoref.evaluation.groups import group_by
from graphcoref.evaluation.metrics import Score, Scores, score_blocks


class Place(NamedTuple):
    """What makes two mentions of one kind the same."""

    document: str
    start: int
    end: int


@dataclass(frozen=True)
class Comparison:
    """The chain of each mention on both sides, in documents that were resolved together."""

    key: Mapping[Place, str]
    response: Mapping[Place, str]

    @classmethod
    def of(
        cls, gold: Sequence[LabelledDocument], result: Result, *, kind: str, drop_spurious: bool
    ) -> "Comparison":
        """Compares within validated sentences."""
        documents = {labelled.document.id: labelled for labelled in gold}
        key: dict[Place, str] = {}
        for name, labelled in documents.items():
            for span, chain in zip(labelled.document.mentions or (), labelled.chains, strict=True):
                if span.kind == kind and is_validated(labelled, span.start):
                    _add(key, Place(name, span.start, span.end), chain, side="key")
        response: dict[Place, str] = {}
        for mention in result.mentions:
            place = Place(mention.document, mention.start, mention.end)
            scored = mention.kind == kind and is_validated(documents[place.document], place.start)
            if scored and (place in key or not drop_spurious):
                _add(response, place, mention.chain, side="response")
        return cls(key, response)

    def without_spurious(self) -> "Comparison":
        """The same, less the response's mentions that the key lacks."""
        kept = {place: chain for place, chain in self.response.items() if place in self.key}
        return Comparison(self.key, kept)

    def by_document(self) -> list["Comparison"]:
        """The same, with every chain cut at the borders of documents."""
        return [
            Comparison(
                {place: self.key[place] for place in places if place in self.key},
                {place: self.response[place] for place in places if place in self.response},
            )
            for places in group_by({**self.key, **self.response}, lambda place: place.document)
        ]


def _add(labels: dict[Place, str], place: Place, chain: str, *, side: str) -> None:
    if place in labels:
        warnings.warn(
            f"{place.document}: the {side} has two mentions from {place.start} to {place.end}. "
            "Only the first counts.",
            GraphcorefWarning,
            stacklevel=2,
        )
    labels.setdefault(place, chain)


def chains_of(labels: Mapping[Place, str]) -> list[list[Place]]:
    """The mentions that share each label."""
    return group_by(labels, labels.__getitem__)


def score_coreference(comparisons: Sequence[Comparison], *, singletons: bool) -> Scores:
    """The pooled scores of the chains."""
    blocks = [(chains_of(each.key), chains_of(each.response)) for each in comparisons]
    return score_blocks(blocks, singletons=singletons)


def score_detection(comparisons: Sequence[Comparison]) -> Score:
    """The pooled score of the exact spans, singletons included."""
    return Score.from_counts(
        sum(len(each.key.keys() & each.response.keys()) for each in comparisons),
        key=sum(len(each.key) for each in comparisons),
        response=sum(len(each.response) for each in comparisons),
    )
