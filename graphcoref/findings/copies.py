"""Near copies of one text, as when several outlets print the same wire report."""

import heapq
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Sequence

from graphcoref.data import Document

RUN = 5  # words
MIN_SHARED = 0.7  # of a copy's runs of words
SKETCH = 24  # an original is found again by this many of its runs
CANDIDATES = 3


def age(document: Document) -> tuple[str, int, str, str, str]:
    """Sorts documents from the earliest to those without a date, and then from the longest."""
    text = document.text
    return document.date or "~", -len(text), text, repr(document.citation), document.id


def find_copies(documents: Sequence[Document]) -> dict[str, str]:
    """The id of each near copy, with that of the earliest article that holds most of its text."""
    originals: dict[int, list[int]] = defaultdict(list)
    ordered, copies = sorted(documents, key=age), {}
    for row, document in enumerate(ordered):
        runs = _runs(document.text)
        hits = Counter(other for run in sorted(runs & originals.keys()) for other in originals[run])
        for other, _ in sorted(hits.most_common(CANDIDATES)):
            if len(runs & _runs(ordered[other].text)) >= MIN_SHARED * len(runs):
                copies[document.id] = ordered[other].id
                break
        else:
            for run in heapq.nsmallest(SKETCH, runs):
                originals[run].append(row)
    return copies


def _runs(text: str) -> set[int]:
    """A hash of each run of words. A very short text is one run."""
    words = re.findall(r"\w+", text.lower())
    starts = range(max(len(words) - RUN + 1, 1) if words else 0)
    return {zlib.crc32(" ".join(words[start : start + RUN]).encode()) for start in starts}
