"""What the corpora of roles and of status say about an event."""

from collections.abc import Mapping
from dataclasses import dataclass

from graphcoref.data import Document, MentionSpan, Span
from graphcoref.parsers.heads import parse_of

_FUNCTION_TAGS = ("ADP", "AUX", "CCONJ", "DET", "PART", "PUNCT", "SCONJ")


@dataclass(frozen=True)
class Frame:
    """The labels of one event mention. A corpus may give its arguments, its status or both."""

    # Each is "agent", "patient" or "other": times and places are known by their entity's type.
    arguments: tuple[tuple[Span, str], ...] | None = None
    statuses: tuple[str, ...] = ()  # the ones that it may have; none if the corpus does not say

    def slots(self, document: Document) -> list[tuple[int, str]]:
        """Each argument's head in the parsed document, with its role."""
        parse, slots = parse_of(document), []
        for span, role in self.arguments or ():
            tokens = document.tokens_between(*span)
            # A phrase that the parser has torn apart has several tops, and leads with its own.
            tops = [token for token in tokens if parse.heads[token] not in tokens]
            slots.append((min(tops, key=lambda top: parse.tags[top] in _FUNCTION_TAGS), role))
        return slots


@dataclass(frozen=True)
class FramedDocument:
    """A document with given mentions, and the frame of each event among them."""

    document: Document
    frames: Mapping[MentionSpan, Frame]
    corpus: str
