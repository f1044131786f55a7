"""What the two CoNLL writers share: documents as tokens, and mentions as nested brackets."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from graphcoref.data import Document, Mention, Result
from graphcoref.errors import GraphcorefWarning


class Bracket(NamedTuple):
    """A run of tokens, with what is written after its "(" and before its ")"."""

    tokens: range
    opening: str
    closing: str


def tokenised_documents(result: Result) -> Iterator[tuple[Document, list[Mention]]]:
    """Each document that has words, with its mentions. CoNLL has no place for the others."""
    mentions = defaultdict(list)
    for mention in result.mentions:
        mentions[mention.document].append(mention)
    empty = []
    for document in result.documents:
        if document.sentences is None:
            words = tuple(word.span() for word in re.finditer(r"\w+|\S", document.text))
            document = replace(document, sentences=(words,))
        if document.tokens:
            yield document, mentions[document.id]
        else:
            empty.append(document.id)
    if empty:
        warnings.warn(
            f'documents without words are left out ({len(empty):,}, such as "{empty[0]}"): '
            "CoNLL formats cannot hold them. JSON keeps them.",
            GraphcorefWarning,
            stacklevel=2,
        )


def within_sentence(tokens: range, document: Document) -> range:
    """The tokens, up to the end of the sentence in which they start."""
    end = document.sentence_starts[document.sentence_of(tokens.start) + 1]
    return range(tokens.start, min(tokens.stop, end))


def by_token(brackets: Iterable[Bracket]) -> dict[int, list[str]]:
    """What stands on each token: closings from the inside out, openings from the outside in."""
    outermost_first = sorted(brackets, key=lambda each: (each.tokens.start, -each.tokens.stop))
    marks = defaultdict(list)
    for tokens, _, closing in reversed(outermost_first):
        if len(tokens) > 1:
            marks[tokens[-1]].append(f"{closing})")
    for tokens, opening, _ in outermost_first:
        if len(tokens) > 1:
            marks[tokens[0]].append(f"({opening}")
        else:  # inside what opens here, and inside what closes here
            place = len(marks[tokens[0]]) if _opens(marks[tokens[0]]) else 0
            marks[tokens[0]].insert(place, f"({opening})")
    return marks


def _opens(marks: list[str]) -> bool:
    return any(not mark.endswith(")") for mark in marks)
