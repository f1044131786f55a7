"""Fixed vectors for a token's characters and its part of speech (Tanner 2019, 4.3.3)."""

import string
from collections.abc import Sequence

import torch
from pydantic import PositiveInt
from torch import Tensor, nn

from graphcoref.data import Document
from graphcoref.errors import ConfigError
from graphcoref.graphs.dependency.features.base import TokenFeatures
from graphcoref.graphs.dependency.graph import TAGS, dependency_graph
from graphcoref.papers.features.vector_files import CHARACTERS, load_vectors
from graphcoref.registry import features

ALPHABET = string.ascii_lowercase + string.digits + string.punctuation
SPREAD = 0.3  # about that of GloVe's numbers, so that no feature drowns out another

# Row 0 of the table is for the places after a word's end, and row 1 for any other character.
_ROWS = {character: row for row, character in enumerate(ALPHABET, start=2)}


@features.register("characters")
class Characters(TokenFeatures):
    """A word's first `length` characters side by side, in lower case, `size` numbers each.

    They are the main principal components of the file `vectors`; without one, they are random.
    """

    table: Tensor

    def __init__(
        self, *, vectors: str | None = None, length: PositiveInt = 20, size: PositiveInt = 20
    ) -> None:
        super().__init__()
        self.length, self.width = length, length * size
        table = _noise(len(ALPHABET) + 2, size)
        table[0] = 0
        if vectors is not None:
            table[2:] = _reduced(load_vectors(vectors, like=CHARACTERS).lookup(ALPHABET), size)
        self.register_buffer("table", table)

    def prepare(self, documents: Sequence[Document]) -> Tensor:
        """Rows of the table (tokens, length)."""
        words = (word.lower()[: self.length] for d in documents for word in d.words)
        rows = [[_ROWS.get(c, 1) for c in word] + [0] * (self.length - len(word)) for word in words]
        return torch.tensor(rows, dtype=torch.long).view(-1, self.length)

    def forward(self, prepared: Tensor) -> Tensor:
        """Maps the rows to vectors (tokens, width)."""
        return nn.functional.embedding(prepared, self.table).flatten(1)


@features.register("pos")
class PartOfSpeech(TokenFeatures):
    """A random vector for each tag."""

    table: Tensor

    def __init__(self, *, size: PositiveInt = 50) -> None:
        super().__init__()
        self.width = size
        self.register_buffer("table", _noise(len(TAGS), size))

    def prepare(self, documents: Sequence[Document]) -> Tensor:
        """Indices into TAGS (tokens,)."""
        return dependency_graph(documents).ndata["tag"]

    def forward(self, prepared: Tensor) -> Tensor:
        """Maps the indices to vectors (tokens, width)."""
        return nn.functional.embedding(prepared, self.table)


def _noise(rows: int, size: int) -> Tensor:
    return SPREAD * torch.randn(rows, size, generator=torch.Generator().manual_seed(0))


def _reduced(vectors: Tensor, size: int) -> Tensor:
    if size > min(vectors.shape):
        raise ConfigError(f"characters: with these vectors, keep size to {min(vectors.shape)}.")
    scores, strengths, _ = torch.linalg.svd(vectors - vectors.mean(dim=0), full_matrices=False)
    components = (scores * strengths)[:, :size]
    return components * SPREAD / components.std()
