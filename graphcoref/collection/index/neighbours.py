"""The nearest-neighbour index of documents, on disk. A search costs the same at any size.

A document is posted under its weightiest terms. A search reads the top of the lists of its own,
and ranks the documents that it met most by their sketches.
"""

import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

import numpy as np
from scipy import sparse

from graphcoref.collection.blocks import SKETCHED
from graphcoref.collection.index import contents
from graphcoref.collection.index.contents import Entry
from graphcoref.collection.store import DocumentStore
from graphcoref.graphs.candidate.stories import BUCKETS, CHANNELS

TERMS = 96  # of each document
POSTINGS = 48  # read for each term
CANDIDATES = 160  # whose sketches are compared
MIN_SIMILARITY = 0.1


def post(database: sqlite3.Connection, entries: Iterable[Entry]) -> None:
    """Lets later searches find the documents."""
    store = DocumentStore(database)
    rows = ((*each, entry.rank) for entry in entries for each in _terms(store.terms(entry.key)))
    database.executemany("INSERT INTO postings VALUES (?, ?, ?)", rows)


def nearest(database: sqlite3.Connection, entries: Sequence[Entry]) -> Iterator[list[int]]:
    """For each document, the ranks of the posted ones that are like it, the most alike first."""
    store = DocumentStore(database)

    @lru_cache(maxsize=10_000)
    def sketch(rank: int) -> np.ndarray:
        (entry,) = contents.entries(database, [rank])
        return store.outline(entry.key)["sketch"][0].astype(np.float32)

    for entry in entries:
        yield _ranked(entry.rank, _candidates(database, store.terms(entry.key)), sketch)


def _terms(terms: sparse.csr_array) -> list[tuple[int, int]]:
    """The weightiest terms of the sketched channels, with their weights in thousandths."""
    shares = np.sqrt([SKETCHED.get(name, 0) for name in CHANNELS], dtype=np.float32)
    weights = terms.data * shares[terms.indices // BUCKETS]
    best = np.lexsort([terms.indices, -weights])[:TERMS]
    cells = np.column_stack([terms.indices[best], np.ceil(1000 * weights[best]).astype(int)])
    return [(term, weight) for term, weight in cells.tolist() if weight]


def _candidates(database: sqlite3.Connection, terms: sparse.csr_array) -> list[int]:
    query = "SELECT rank, weight FROM postings WHERE term = ? ORDER BY weight DESC, rank DESC"
    met: Counter[int] = Counter()
    for term, own in _terms(terms):
        for rank, weight in database.execute(f"{query} LIMIT {POSTINGS}", [term]):
            met[rank] += own * weight
    return [rank for rank, _ in met.most_common(CANDIDATES)]


def _ranked(rank: int, others: list[int], sketch: Callable[[int], np.ndarray]) -> list[int]:
    found = sorted((-float(sketch(rank) @ sketch(other)), other) for other in others)
    return [other for negated, other in found if -negated >= MIN_SIMILARITY]
