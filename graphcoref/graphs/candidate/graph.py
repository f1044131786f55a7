"""The pairs of mentions worth scoring, as a bipartite DGL graph."""

from collections.abc import Iterator

import numpy as np
import torch

from graphcoref.config.schema import Candidates
from graphcoref.graphs.candidate.neighbours import nearest
from graphcoref.graphs.library import DGLGraph, dgl
from graphcoref.graphs.table import MentionTable


def candidate_graph(pairs: np.ndarray, mention_count: int) -> DGLGraph:
    """Every mention stands on both sides, with an edge for each row of `pairs` (pairs, 2)."""
    ends = tuple(torch.from_numpy(np.ascontiguousarray(pairs.T)))
    return dgl.heterograph(
        {("mention", "may_be", "candidate"): ends},
        {"mention": mention_count, "candidate": mention_count},
    )


def pairs_of(graph: DGLGraph) -> np.ndarray:
    """The edges of a candidate graph as rows of two mentions."""
    return torch.stack(graph.edges(), dim=1).numpy()


def candidate_pairs(
    table: MentionTable, settings: Candidates, *, stories: np.ndarray | None
) -> np.ndarray:
    """Pairs (pairs, 2) of mentions of one kind: each pair once, the earlier row first.

    `stories` holds a unit vector for each document; without it, no pair spans two documents.
    """
    found = [np.empty((0, 2), dtype=np.int64)]
    for kind in np.unique(table["kind"]):
        rows = np.flatnonzero(table["kind"] == kind)
        for own in np.split(rows, np.flatnonzero(np.diff(table["document"][rows])) + 1):
            found += _within_document(table, own, settings)
        if stories is not None:
            found += _across_documents(table, rows, settings, stories)
    return unique_pairs(np.concatenate(found), len(table))


def unique_pairs(pairs: np.ndarray, mention_count: int) -> np.ndarray:
    """The distinct unordered pairs, sorted, without those of a mention with itself."""
    low, high = pairs.min(axis=1), pairs.max(axis=1)
    codes = np.unique((low * mention_count + high)[low < high])
    return np.column_stack(np.divmod(codes, max(mention_count, 1)))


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
    table: MentionTable, rows: np.ndarray, settings: Candidates, stories: np.ndarray
) -> Iterator[np.ndarray]:
    if settings.complete:
        yield _all_pairs(rows)
        return
    documents = table["document"][rows]
    if not np.ptp(documents):
        return
    story = stories[documents]
    by_words = np.hstack([_keys(table, rows, phrase=0.8, span=0.8), story])
    yield rows[nearest(by_words, settings.similar, apart=[documents])]
    # Other words for the same thing: without this search, a chain falls apart into its wordings.
    by_context = np.hstack([_keys(table, rows, span=1.0, sentence=0.5), story])
    yield rows[nearest(by_context, settings.related, apart=[documents, table["lemma"][rows]])]


def _keys(table: MentionTable, rows: np.ndarray, **weights: float) -> np.ndarray:
    return np.hstack([table[name][rows].astype(np.float32) * w for name, w in weights.items()])


def _all_pairs(rows: np.ndarray) -> np.ndarray:
    return rows[np.column_stack(np.triu_indices(len(rows), k=1))]
