"""Documents as CORE's authors compare them: TF-IDF over the training vocabulary, then PCA."""

from collections.abc import Sequence

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn

from graphcoref.graphs.candidate.stories import channel
from graphcoref.graphs.table import MentionTable

TERMS = 4000  # the words, by number of training documents, that PCA reads
AXES = 100


class DocumentAxes(nn.Module):
    """The main axes of the training documents. A word that they lack counts for nothing."""

    terms: Tensor  # (TERMS,) buckets of the table's `terms`
    centre: Tensor  # (TERMS,)
    axes: Tensor  # (TERMS, AXES)

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("terms", torch.arange(TERMS))
        self.register_buffer("centre", torch.zeros(TERMS))
        self.register_buffer("axes", torch.zeros(TERMS, AXES))

    def find_axes(self, tables: Sequence[MentionTable]) -> None:
        """Chooses the words, and runs PCA."""
        words = channel(sparse.vstack([table.terms for table in tables], format="csr"), "words")
        self.terms[:] = torch.from_numpy(np.argsort(-(words > 0).sum(0), kind="stable")[:TERMS])
        documents = torch.from_numpy(words[:, self.terms.numpy()].toarray())
        self.centre[:] = documents.mean(dim=0)
        axes = torch.linalg.svd(documents - self.centre, full_matrices=False).Vh[:AXES]
        self.axes.zero_()[:, : len(axes)] = axes.T

    def documents(self, table: MentionTable) -> Tensor:
        """Unit vectors (documents, AXES)."""
        documents = channel(table.terms, "words")[:, self.terms.numpy()].toarray()
        reduced = (torch.from_numpy(documents) - self.centre) @ self.axes
        return nn.functional.normalize(reduced, dim=1)
