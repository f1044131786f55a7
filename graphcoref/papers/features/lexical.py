"""Pretrained vectors of a token's word, its lemma and its neighbours in the tree."""

from collections.abc import Sequence

import torch
from torch import Tensor

from graphcoref.data import Document
from graphcoref.graphs import dgl
from graphcoref.graphs.dependency.features.base import TokenFeatures
from graphcoref.graphs.dependency.graph import dependency_graph
from graphcoref.papers.features.vector_files import WORDS, load_vectors
from graphcoref.parsers.heads import parse_of
from graphcoref.registry import features


@features.register("word")
class Word(TokenFeatures):
    """The vector of each word, from a GloVe or word2vec text file."""

    def __init__(self, *, vectors: str = WORDS) -> None:
        super().__init__()
        self.file = load_vectors(vectors)
        self.width = self.file.width

    def prepare(self, documents: Sequence[Document]) -> Tensor:
        """Vectors (tokens, width)."""
        return self.file.lookup([word for document in documents for word in document.words])

    def views(self, prepared: Tensor) -> list[Tensor]:
        """The vectors themselves."""
        return [prepared]


@features.register("lemma")
class Lemma(Word):
    """The vector of each word's lemma."""

    def prepare(self, documents: Sequence[Document]) -> Tensor:
        """Vectors (tokens, width)."""
        return self.file.lookup([lemma for d in documents for lemma in parse_of(d).lemmas])


@features.register("dependency")
class DependencyLemmas(Lemma):
    """[the parent's lemma ; the mean of the children's lemmas], with zeros where there is none."""

    def __init__(self, *, vectors: str = WORDS) -> None:
        super().__init__(vectors=vectors)
        self.width *= 2

    def prepare(self, documents: Sequence[Document]) -> Tensor:
        """Vectors (tokens, width)."""
        lemmas, upward = super().prepare(documents), dependency_graph(documents)
        return torch.cat([dgl.ops.copy_u_mean(g, lemmas) for g in (upward.reverse(), upward)], 1)
