"""Splits text into sentences of tokens."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from graphcoref.data import Span
from graphcoref.parsers.layout import OPENERS, block_starts
from graphcoref.parsers.spelling import straighten
from graphcoref.parsers.tokens import find_tokens

_STOP = re.compile(r"[.!?…。！？؟।]+")
_ABBREVIATION = re.compile(r"(\w\.){2,}|(Inc|Corp|Co|Ltd|Jr|Sr|etc)\.")
_BEFORE_NAME = re.compile(r"[A-Z]|Mrs?|Ms|Dr|St|Gov|Sen|Rep|Gen|Lt|Col|Sgt|Capt|Prof")
_CITATION = re.compile(r"\[ ?\d+ ?\]")


def split_sentences(
    text: str, *, language: str = "en", mentions: Sequence[Span] = ()
) -> tuple[tuple[Span, ...], ...]:
    """The tokens of each sentence. Every mention covers whole tokens of one sentence."""
    text = straighten(text)
    tokens = list(find_tokens(text, language=language))
    starts = [start for start, _ in tokens]
    blocks = sorted({0, len(tokens), *(bisect_left(starts, at) for at in block_starts(text))})
    cuts = {starts[first] for first in blocks[:-1]}
    for first, last in pairwise(blocks):
        cuts.update(_sentence_starts(text, tokens[first:last]))
    ordered = sorted(cuts)
    for start, end in mentions:
        cuts.difference_update(ordered[bisect_right(ordered, start) : bisect_left(ordered, end)])
    sentences: list[list[Span]] = []
    for token in _split_at(tokens, sorted({edge for span in mentions for edge in span})):
        if token[0] in cuts or not sentences:
            sentences.append([])
        sentences[-1].append(token)
    return tuple(map(tuple, sentences))


def _sentence_starts(text: str, tokens: Sequence[Span]) -> Iterator[int]:
    """The offsets at which a paragraph's second and later sentences start."""
    words = [text[start:end] for start, end in tokens]
    stop, quoting, citation_end = "", False, 0
    for index, (word, (start, end)) in enumerate(zip(words, tokens, strict=True)):
        closing = word in (")", "]", "''") or end <= citation_end
        if citation := _CITATION.match(text, start):
            closing, citation_end = True, citation.end()
        if word in ('"', "'"):
            touches_left = index > 0 and tokens[index - 1][1] == start
            touches_right = text[end : end + 1].isalnum()
            closing = quoting if touches_left == touches_right else touches_left
            quoting = not closing if word == '"' else quoting
        if _STOP.fullmatch(word):
            before, after = words[index - 1], text[end : end + 8].lstrip()
            shortened = _BEFORE_NAME.fullmatch(before) or (before == "No" and after[:1].isdigit())
            stop = "" if word == "." and shortened else word
        elif stop and closing:
            stop += word
        else:
            if stop and _begins_sentence(word, stop=stop):
                yield start
            stop = word if _ABBREVIATION.fullmatch(word) else ""


def _begins_sentence(word: str, *, stop: str) -> bool:
    if stop[0].isalnum():  # an abbreviation, whose dot may be the full stop too
        return word in OPENERS
    return word not in (",", ";", ":") and (stop == "." or not word[0].islower())


def _split_at(tokens: Iterable[Span], edges: Sequence[int]) -> Iterator[Span]:
    for start, end in tokens:
        inside = edges[bisect_right(edges, start) : bisect_left(edges, end)]
        yield from pairwise([start, *inside, end])
