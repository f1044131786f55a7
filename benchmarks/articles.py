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


def copies(count: int, *, first: int = 0) -> list[Document]:
    """ECB+ so many times over as plain text, each time varied. An id is "COPY/ARTICLE"."""
    texts = [each.document.text for each in corpus()]
    return [
        Document(f"{copy}/{number}", text)
        for copy in range(first, first + count)
        for number, text in enumerate(varied(texts, copy=copy))
    ]
