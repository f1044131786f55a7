"""Labelled corpora, and the parts of them that are fully labelled."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from pathlib import Path

from graphcoref import formats
from graphcoref.data import LabelledDocument
from graphcoref.errors import InputError
from graphcoref.formats.ecbplus import ORIGIN, is_ecbplus, read_ecbplus


def load_corpus(path: str | Path) -> list[LabelledDocument]:
    """Reads ECB+, or labelled JSON Lines, CorefUD or CoNLL-2012."""
    if not Path(path).exists():
        raise InputError(f"{path}: no such corpus. Give labelled documents or ECB+. {ORIGIN}")
    return read_ecbplus(path) if is_ecbplus(path) else formats.read_labelled(path)


def is_validated(labelled: LabelledDocument, start: int) -> bool:
    """Whether a mention that starts at this offset lies in a fully labelled sentence."""
    if labelled.validated is None:
        return True
    document = labelled.document
    token = document.tokens_between(start, start + 1).start
    return document.sentence_of(token) in labelled.validated


def validated_only(labelled: LabelledDocument) -> LabelledDocument:
    """Drops the mentions outside validated sentences. The text stays whole."""
    mentions = labelled.document.mentions or ()
    return keep_mentions(labelled, [is_validated(labelled, mention.start) for mention in mentions])


def keep_mentions(labelled: LabelledDocument, wanted: Sequence[bool]) -> LabelledDocument:
    """The document with only the wanted mentions and their chains."""
    mentions = labelled.document.mentions or ()
    return replace(
        labelled,
        document=replace(labelled.document, mentions=tuple(compress(mentions, wanted))),
        chains=tuple(compress(labelled.chains, wanted)),
        named=labelled.named and tuple(compress(labelled.named, wanted)),
    )
