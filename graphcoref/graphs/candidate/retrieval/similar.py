"""Candidates by likeness: a mention's nearest neighbours in wording, context and story."""

from collections.abc import Iterator

import numpy as np

from graphcoref.config.schema import Candidates
from graphcoref.errors import ConfigError
from graphcoref.graphs.candidate.columns.names import Names
from graphcoref.graphs.candidate.graph import unique_pairs
from graphcoref.graphs.candidate.neighbours import folded, nearest
from graphcoref.graphs.candidate.retrieval.base import Retrieval, pairs_in_groups
from graphcoref.graphs.candidate.stories import Stories
from graphcoref.graphs.table import MentionTable
from graphcoref.registry import retrieval

NARROWED_FROM = 3000  # mentions; among fewer, the search costs less than the pairs that it finds


@retrieval.register("neighbours")
class Neighbours(Retrieval):
    """As many of each sort as `candidates` says. After a first pass, only representatives count.

    With `narrow`, a large collection is searched by keys that are folded to so many numbers.
    """

    def __init__(self, *, settings: Candidates, narrow: int = 0) -> None:
        super().__init__()
        self.settings, self.narrow = settings, narrow

    def forward(self, table: MentionTable, stories: Stories | None) -> np.ndarray:
        """Each pair once, the earlier row first."""
        vectors = stories.vectors() if stories else None
        return candidate_pairs(table, self.settings, stories=vectors, narrow=self.narrow)


def candidate_pairs(
    table: MentionTable, settings: Candidates, *, stories: np.ndarray | None, narrow: int = 0
) -> np.ndarray:
    """Pairs (pairs, 2) of mentions of one kind: each pair once, the earlier row first.

    `stories` holds a unit vector for each document; without it, no pair spans two documents.
    """
    found = [np.empty((0, 2), dtype=np.int64)]
    for kind in np.unique(table["kind"]):
        rows = np.flatnonzero((table["kind"] == kind) & table.columns.get("representative", True))
        for own in np.split(rows, np.flatnonzero(np.diff(table["document"][rows])) + 1):
            found += _within_document(table, own, settings)
        if stories is not None:
            found += _across_documents(table, rows, settings, stories, narrow)
            found += _namesakes(table, rows, settings.namesakes)
    return unique_pairs(np.concatenate(found), len(table))


def _within_document(
    table: MentionTable, rows: np.ndarray, settings: Candidates
) -> Iterator[np.ndarray]:
    if settings.complete:
        yield _all_pairs(rows)
        return
    for step in range(1, min(settings.preceding + 1, len(rows))):
        yield np.column_stack([rows[:-step], rows[step:]])
    if len(rows) > settings.preceding + 1:
        yield rows[nearest(_keys(table, rows, phrase=1.0, span=0.7), settings.within)]


def _across_documents(
    table: MentionTable, rows: np.ndarray, settings: Candidates, stories: np.ndarray, narrow: int
) -> Iterator[np.ndarray]:
    if settings.complete:
        yield _all_pairs(rows)
        return
    documents = table["document"][rows]
    if not len(rows) or not np.ptp(documents):
        return
    story = stories[documents]
    width = narrow if len(rows) > NARROWED_FROM else 0
    by_words = folded(np.hstack([_keys(table, rows, phrase=0.8, span=0.8), story]), width)
    yield rows[nearest(by_words, settings.similar, apart=[documents])]
    # Other words for the same thing: without this search, a chain falls apart into its wordings.
    by_context = folded(np.hstack([_keys(table, rows, span=1.0, sentence=0.5), story]), width)
    yield rows[nearest(by_context, settings.related, apart=[documents, table["lemma"][rows]])]


def _namesakes(table: MentionTable, rows: np.ndarray, count: int) -> Iterator[np.ndarray]:
    """Pairs of chains with the same name, near and far, whatever their stories."""
    if not count or "chain_name" not in table.columns:
        return
    rows = rows[table["named"][rows]]
    for keys in (Names.of(table["chain_name"][rows]).numbers, table["last_word"][rows]):
        yield from pairs_in_groups(rows, keys, (3**power for power in range(count)))


def _keys(table: MentionTable, rows: np.ndarray, **weights: float) -> np.ndarray:
    if "span" not in table.columns:
        raise ConfigError(
            "retrieval: neighbours are found by a frozen encoder's vectors. "
            "Put a transformer first in features, or set candidates.complete."
        )
    return np.hstack([table[name][rows].astype(np.float32) * w for name, w in weights.items()])


def _all_pairs(rows: np.ndarray) -> np.ndarray:
    return rows[np.column_stack(np.triu_indices(len(rows), k=1))]
