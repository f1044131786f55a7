"""Which articles tell one story: those that share their rarer words, within days of each other."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np
from scipy import sparse

from graphcoref.data import Document
from graphcoref.data.dates import day_of
from graphcoref.data.words import WORD
from graphcoref.findings.copies import age, find_copies
from graphcoref.findings.words import STOP_WORDS

MIN_LIKENESS = 0.14  # the mean, over all pairs of their articles, at which two groups merge
MIN_COHESION = 0.8  # and the least share that it must be of the mean within the looser group
SURE_LIKENESS = 0.3  # at this mean they merge in any case
MIN_PAIR_LIKENESS = 0.03  # a pair below this is not stored
HALF_DAYS = 21  # this many days between two articles halve their likeness
LEAD_WORDS = 50
TERMS = 150  # of each article
# Rarity is smoothed, or the words that a handful of articles all share would count for nothing.
UNSEEN_ARTICLES, UNSEEN_USES = 200, 10
ROWS = 256  # compared at once


class Usage(NamedTuple):
    """How common each term is in a collection."""

    articles: int
    spread: Callable[[str], float]  # how many of them have a term


def group_articles(
    documents: Sequence[Document],
    *,
    copies: Mapping[str, str] | None = None,
    usage: Usage | None = None,
) -> np.ndarray:
    """Each document's story (documents,), numbered from 1 and from the largest, less copies.

    It reads only texts and dates, so the documents need no parse. Pass their `copies` if those
    are known, and the `usage` of a larger collection that they are part of.
    """
    copies = find_copies(documents) if copies is None else copies
    originals = [document for document in sorted(documents, key=age) if document.id not in copies]
    found = _average_linkage(_likeness(originals, usage)).tolist() if originals else []
    groups = {document.id: group for document, group in zip(originals, found, strict=True)}
    groups |= {copy: groups[original] for copy, original in copies.items()}
    sizes = Counter(found).most_common()
    numbers = {group: number for number, (group, _) in enumerate(sizes, 1)}
    return np.array([numbers[groups[document.id]] for document in documents], dtype=np.int64)


def terms(text: str, limit: int | None = None) -> list[str]:
    """The first words that say what a text is about, cut so that "launches" is "launched"."""
    return list(islice(_terms(text), limit))


def _terms(text: str) -> Iterator[str]:
    return filter(None, map(_term, map(re.Match.group, WORD.finditer(text.lower()))))


@lru_cache(maxsize=1 << 16)
def _term(word: str) -> str:
    return "" if word in STOP_WORDS else re.sub(r"(?<=\w{3})(ing|ed|es|e|s)$", "", word)[:7]


def _vectors(documents: Sequence[Document], usage: Usage | None) -> sparse.csr_array:
    """Unit TF-IDF vectors (documents, terms), in which the lead counts double."""
    columns: dict[str, int] = {}
    bags = []
    for document in documents:
        words = terms(document.text)
        bag = Counter(words + words[:LEAD_WORDS] * 2)
        own = np.array([columns.setdefault(term, len(columns)) for term in bag], dtype=int)
        bags.append((own, 1 + np.log(list(bag.values()))))
    articles, spread = len(bags), np.bincount(np.concatenate([own for own, _ in bags]))
    if usage:
        articles, spread = usage.articles, np.array(list(map(usage.spread, columns)))
    rarity = np.log((articles + UNSEEN_ARTICLES) / (spread + UNSEEN_USES))
    cells = []
    for row, (own, uses) in enumerate(bags):
        weights = uses * rarity[own]
        kept = np.argsort(-weights, kind="stable")[:TERMS]
        unit = weights[kept] / np.linalg.norm(weights[kept])
        cells.append((unit, np.full(len(kept), row), own[kept]))
    values, *places = map(np.concatenate, zip(*cells, strict=True))
    return sparse.csr_array((values, places), shape=(len(bags), len(columns) + 1))


def _likeness(documents: Sequence[Document], usage: Usage | None) -> sparse.csr_array:
    """Cosines (documents, documents) that fade with the days between two articles."""
    vectors = _vectors(documents, usage)
    days = np.array([_day(document) for document in documents])
    parts = []
    for first in range(0, len(documents), ROWS):
        part = (vectors[first : first + ROWS] @ vectors.T).tocoo()
        gaps = np.nan_to_num(days[first + part.row] - days[part.col])
        part.data /= 1 + (gaps / HALF_DAYS) ** 2
        part.data[part.data < MIN_PAIR_LIKENESS] = 0
        part.eliminate_zeros()
        parts.append(part)
    return sparse.vstack(parts, format="csr")


def _day(document: Document) -> float:
    day = day_of(document.date)
    return day.toordinal() if day else np.nan


def _average_linkage(sums: sparse.csr_array) -> np.ndarray:
    """Each row's group. A round merges all pairs of groups that are each other's nearest."""
    groups = np.arange(sums.shape[0])
    while True:
        sizes, pairs = np.bincount(groups), sparse.triu(sums, k=1, format="coo")
        means = pairs.data / (sizes[pairs.row] * sizes[pairs.col])
        within = np.where(sizes > 2, (sums.diagonal() - sizes) / (sizes**2 - sizes).clip(min=1), 0)
        bars = MIN_COHESION * np.minimum(within[pairs.row], within[pairs.col])
        close = np.flatnonzero(means >= bars.clip(MIN_LIKENESS, SURE_LIKENESS))
        if not len(close):
            return groups
        close = close[np.argsort(-means[close], kind="stable")]
        ends = np.column_stack([pairs.row[close], pairs.col[close]])
        best = np.unique(ends, return_index=True)[1] // 2  # each group's best pair
        one, other = ends[np.bincount(best, minlength=len(ends)) == 2].T
        targets = np.arange(len(sizes))
        targets[other] = one
        targets = np.unique(targets, return_inverse=True)[1]
        members = sparse.csr_array((np.ones(len(sizes)), (targets, np.arange(len(sizes)))))
        sums, groups = members @ sums @ members.T, targets[groups]
