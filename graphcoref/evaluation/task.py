"""What a protocol gives the model, and the key that it is held to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from graphcoref.data import Document, LabelledDocument
from graphcoref.errors import InputError
from graphcoref.evaluation.corpus import validated_only
from graphcoref.evaluation.protocols import Protocol, has_splits


@dataclass(frozen=True)
class Task:
    """One split of a corpus under one protocol."""

    protocol: Protocol  # as it applies to this split
    split: str
    gold: Sequence[LabelledDocument]
    inputs: Mapping[str, Document]  # by id
    notes: tuple[str, ...] = ()


def make_task(
    corpus: Sequence[LabelledDocument],
    protocol: Protocol,
    split: str,
    *,
    yang2015: str | Path | None = None,
) -> Task:
    """Selects the documents, the mentions to give and the mentions to score."""
    gold = [validated_only(labelled) for labelled in protocol.split(corpus, split)]
    inputs = {labelled.document.id: _input(labelled.document, protocol) for labelled in gold}
    if len(inputs) < len(gold):
        raise InputError("Two documents of the corpus have the same id. Rename one.")
    if not any(s.kind in protocol.kinds for each in gold for s in each.document.mentions or ()):
        raise InputError(
            f"The corpus has no labelled {' or '.join(protocol.kinds)} mentions in the {split} "
            f"split of {protocol.name}. Choose another corpus, split or protocol."
        )
    if protocol.yang_key:
        raise NotImplementedError
    return Task(protocol, split if has_splits(corpus) else "all", gold, inputs)


def _input(document: Document, protocol: Protocol) -> Document:
    if protocol.mentions == "detected":
        return replace(document, mentions=None)
    given = tuple(span for span in document.mentions or () if span.kind in protocol.kinds)
    return replace(document, mentions=given)
