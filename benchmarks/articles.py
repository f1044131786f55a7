"""Inputs made from ECB+, which is read from $GRAPHCOREF_DATA or ../shared/data."""

import os
import random
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from pathlib import Path

from graphcoref.data import Document, LabelledDocument
from graphcoref.evaluation import get_protocol, load_corpus

DATA = Path(os.environ.get("GRAPHCOREF_DATA") or Path(__file__).parents[2] / "shared" / "data")

_WORD = re.compile(r"[A-Za-z]+|\d+")


@cache
def corpus() -> list[LabelledDocument]:
    """All 982 articles, with their labels."""
    return load_corpus(DATA / "ecbplus")


def raw(split: str) -> list[Document]:
    """The articles of a split as plain text."""
    chosen = get_protocol("gold-mentions").split(corpus(), split)
    return [Document(each.document.id, each.document.text) for each in chosen]


def varied(texts: Sequence[str], *, copy: int) -> list[str]:
    """The texts with other names and numbers, the same throughout, so that stories stay whole."""
    swaps, generator = {}, random.Random(copy)
    for _, group in groupby(sorted(_names(), key=len), key=len):  # so that offsets stay the same
        names = list(group)
        swaps |= zip(names, generator.sample(names, len(names)), strict=True)

    def swap(match: re.Match[str]) -> str:
        word = match[0]
        if word.isdigit():
            return word[:-1] + str((int(word[-1]) + 1 + copy) % 10)
        return swaps.get(word, word)

    return [_WORD.sub(swap, text) for text in texts]


@cache
def _names() -> list[str]:
    words = Counter(word for each in corpus() for word in _WORD.findall(each.document.text))
    return sorted(w for w in words if w.istitle() and len(w) > 2 and w.lower() not in words)


def copies(count: int, *, chosen: Sequence[int] | None = None) -> list[Document]:
    """ECB+, or some of it, so many times over as text, each time varied. Ids are "COPY/ARTICLE"."""
    chosen = range(len(corpus())) if chosen is None else chosen
    texts = [corpus()[number].document.text for number in chosen]
    return [
        Document(f"{copy}/{number}", text)
        for copy in range(count)
        for number, text in zip(chosen, varied(texts, copy=copy), strict=True)
    ]


def openings(characters: int = 200) -> list[slice]:
    """Where each article has its first sentences, as few as have so many characters, less a URL."""
    found = []
    for document in (each.document for each in corpus()):
        spans = [(tokens[0][0], tokens[-1][1]) for tokens in document.sentences]
        start = spans[document.text.startswith("http") and len(spans) > 1][0]
        end = next((end for _, end in spans if end - start >= characters), spans[-1][1])
        found.append(slice(start, end))
    return found
