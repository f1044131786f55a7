"""What the parser and the spelling say about a token."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from graphcoref.data import Document
from graphcoref.graphs.dependency.features.base import TokenFeatures
from graphcoref.graphs.dependency.graph import RELATIONS, TAGS, dependency_graph
from graphcoref.registry import features

SHAPES = (str.isdigit, str.isupper, str.istitle, str.islower)


@features.register("syntax")
class Syntax(TokenFeatures):
    """One-hot part of speech, dependency relation and capitalisation."""

    sizes = (len(TAGS), len(RELATIONS), len(SHAPES) + 1)
    width = sum(sizes)

    def prepare(self, documents: Sequence[Document]) -> Tensor:
        """Three indices for each token (tokens, 3)."""
        tokens = dependency_graph(documents).ndata
        shapes = [_shape(word) for document in documents for word in document.words]
        columns = [tokens["tag"], tokens["relation"], torch.tensor(shapes, dtype=torch.long)]
        return torch.stack(columns, dim=1)

    def forward(self, prepared: Tensor) -> Tensor:
        """Maps the indices to one-hot vectors (tokens, width)."""
        parts = map(nn.functional.one_hot, prepared.unbind(dim=1), self.sizes)
        return torch.cat(list(parts), dim=1).float()


def _shape(word: str) -> int:
    return next((index for index, fits in enumerate(SHAPES) if fits(word)), len(SHAPES))
