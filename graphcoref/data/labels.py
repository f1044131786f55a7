"""Gold labels. They live beside a document, so that prediction cannot read them."""

import hashlib
from dataclasses import dataclass

from graphcoref.data.documents import Document


@dataclass(frozen=True)
class LabelledDocument:
    """A document with given mentions, and what a corpus says about them."""

    document: Document
    chains: tuple[str, ...]  # a corpus-wide label for each of document.mentions
    topic: str = ""  # empty if the corpus has no topics
    subtopic: str = ""  # the story: one of a topic's similar but distinct happenings
    validated: frozenset[int] | None = None  # the fully labelled sentences; None means all
    cross_document: bool = True  # False if the corpus never links mentions of two documents
    borrowed: bool = False  # True if it follows other conventions than the corpus that it adds to
    corpus: str = ""  # the name of that corpus, where training mixes several
    named: tuple[bool, ...] | None = None  # whether each mention is a proper name, if it says
    quotes: tuple[tuple[int, int, str | None], ...] = ()  # start, end and the speaker's chain
    just_as_given: bool = False  # whether training goes without detecting the kind that it lacks


def text_digest(text: str) -> str:
    """A short name for a text, whatever its spacing, so a model knows what it learned from."""
    return hashlib.sha256("".join(text.split()).encode(errors="replace")).hexdigest()[:10]
