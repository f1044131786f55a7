"""A mention as CORE sees it (Kenyon-Dean, Cheung and Precup 2018)."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from graphcoref.graphs.candidate.columns.bags import key
from graphcoref.graphs.dependency.batch import MentionBatch
from graphcoref.graphs.table import MentionTable
from graphcoref.papers.scorers.document_axes import DocumentAxes
from graphcoref.papers.scorers.lemma_keys import as_sets, lemma_keys, mention_keys

SLOTS = 10
LEMMAS = 500  # the last stands for all that are rarer
COMPARISONS = 9


class CoreInput(DocumentAxes):
    """Ten slots of word vectors and of lemma one-hots, the document, and nine comparisons.

    The document's TF-IDF vector is reduced by PCA and given the length `document_weight`.
    """

    lemmas: Tensor  # (LEMMAS - 1,) the keys of the commonest lemmas, ascending

    def __init__(self, *, document_weight: float) -> None:
        super().__init__()
        self.document_weight = document_weight
        self.register_buffer("lemmas", torch.full((LEMMAS - 1,), -1))

    def fit(self, batches: Sequence[MentionBatch]) -> None:
        """Finds the commonest lemmas and the main axes of the training documents."""
        keys, counts = torch.cat([lemma_keys(b) for b in batches]).unique(return_counts=True)
        commonest = keys[counts.argsort(descending=True, stable=True)[: LEMMAS - 1]]
        self.lemmas.fill_(-1)[-len(commonest) :] = commonest.sort().values
        self.find_axes([batch.table for batch in batches])

    def own(self, batch: MentionBatch, vectors: Tensor) -> dict[str, Tensor]:
        """What a mention's sentence says, given word vectors (tokens, width).

        `vectors` (mentions, SLOTS × width) and `one_hots` (mentions, SLOTS × LEMMAS) are the
        slots, and `keys` (mentions, 2, words) are those of its words and of its lemmas.
        """
        lemmas = lemma_keys(batch)
        words = torch.tensor([key(word) for document in batch.documents for word in document.words])
        places = torch.searchsorted(self.lemmas, lemmas).clamp(max=LEMMAS - 2)
        places = places.where(self.lemmas[places] == lemmas, LEMMAS - 1)
        return {
            "vectors": slots(batch, vectors),
            "one_hots": slots(batch, nn.functional.one_hot(places, LEMMAS).float()),
            "keys": torch.stack([mention_keys(batch, words), mention_keys(batch, lemmas)], dim=1),
        }

    def surroundings(self, table: MentionTable, keys: Tensor) -> Tensor:
        """What its document and the other mentions say (mentions, AXES + COMPARISONS)."""
        reduced = self.document_weight * self.documents(table)
        return torch.cat([reduced[table["document"]], comparisons(table, keys)], dim=1)


def slots(batch: MentionBatch, values: Tensor) -> Tensor:
    """Maps values (tokens, width) to the ten slots, side by side (mentions, SLOTS × width)."""
    first, last = batch.tokens("first"), batch.tokens("last")
    tokens = (first, last, first - 2, first - 1, last + 1, last + 2)
    means = ((first, last), (first - 5, first - 1), (last + 1, last + 5), batch.sentence_bounds)
    stretches = [*((token, token) for token in tokens), *means]
    return torch.cat([batch.mean_between(values, *ends) for ends in stretches], dim=1)


def comparisons(table: MentionTable, keys: Tensor) -> Tensor:
    """A mention among those of its kind (mentions, COMPARISONS).

    Whether it is its document's first and last, and how far in; then, for its document and for
    the collection, whether there are others, and its mean overlap (F1) with their words and lemmas.
    """
    found = np.zeros((len(table), COMPARISONS), dtype=np.float32)
    for kind in np.unique(table["kind"]):
        rows = np.flatnonzero(table["kind"] == kind)
        documents = table["document"][rows]
        place = np.arange(len(rows)) - np.searchsorted(documents, documents)
        count = np.bincount(documents)[documents]
        columns = [place == 0, place == count - 1, place / count]
        overlaps = [_overlaps(keys[rows, index]) for index in range(2)]
        for groups in (documents, np.zeros_like(documents)):
            others = np.bincount(groups)[groups] - 1
            columns.append(others > 0)
            for one, other, f1 in overlaps:
                total = np.bincount(one, f1 * (groups[one] == groups[other]), len(rows))
                columns.append((total - 1) / others.clip(min=1))  # less its overlap with itself
        found[rows] = np.column_stack(columns)
    return torch.from_numpy(found)


def _overlaps(keys: Tensor) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    sets = as_sets(keys)
    shared, sizes = (sets @ sets.T).tocoo(), sets.sum(axis=1)
    return shared.row, shared.col, 2 * shared.data / (sizes[shared.row] + sizes[shared.col])
