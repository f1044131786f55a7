"""Lemmas as numbers, and the comparisons that need nothing more."""

import numpy as np
import torch
from scipy import sparse
from torch import Tensor

from graphcoref.graphs.candidate.columns.bags import key
from graphcoref.graphs.candidate.stories import channel
from graphcoref.graphs.dependency.batch import MentionBatch
from graphcoref.graphs.table import MentionTable
from graphcoref.parsers.heads import parse_of

MENTION_WORDS = 16  # a longer mention is compared by its first words


def lemma_delta_scores(table: MentionTable, pairs: np.ndarray) -> np.ndarray:
    """For pairs (pairs, 2) with one head lemma, their documents' TF-IDF cosine; else zero."""
    words = channel(table.terms, "words")
    cosines = (words @ words.T).toarray()
    np.fill_diagonal(cosines, 1)
    return cosines[tuple(table["document"][pairs].T)] * np.equal(*table["lemma"][pairs].T)


def lemma_keys(batch: MentionBatch) -> Tensor:
    """A hash (tokens,) of each token's lemma."""
    lemmas = (lemma for document in batch.documents for lemma in parse_of(document).lemmas)
    return torch.tensor([key(lemma.lower()) for lemma in lemmas])


def mention_keys(batch: MentionBatch, keys: Tensor) -> Tensor:
    """Maps keys (tokens,) to those of each mention (mentions, MENTION_WORDS), the last repeated."""
    first, last = batch.tokens("first")[:, None], batch.tokens("last")[:, None]
    return keys[(first + torch.arange(MENTION_WORDS)).minimum(last)]


def as_sets(keys: Tensor) -> sparse.csr_array:
    """Maps keys (mentions, any) to a matrix (mentions, distinct keys) of ones."""
    distinct, columns = np.unique(keys.numpy().ravel(), return_inverse=True)
    cells = (np.ones(len(columns), bool), (np.arange(len(keys)).repeat(keys.shape[1]), columns))
    return sparse.csr_array(cells, shape=(len(keys), len(distinct))).astype(np.float32)
