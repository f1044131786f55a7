"""The interface of a mention detector."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from torch import Tensor, nn

from graphcoref.data import Document, LabelledDocument, MentionSpan
from graphcoref.graphs import DGLGraph


class MentionDetector(nn.Module, ABC):
    """Finds mentions. The constructor may ask for `input_width`, that of the token features."""

    # Corpora whose own way of marking spans it can follow, and the one that it now follows, if any.
    conventions: Sequence[str] = ()
    convention = ""

    @abstractmethod
    def forward(
        self, documents: Sequence[Document], graph: DGLGraph, inputs: Tensor
    ) -> list[list[MentionSpan]]:
        """Each document's mentions, from its dependency graph and inputs (tokens, input_width).

        A document that comes with mentions gets those back, with their missing types filled in.
        """

    def loss(self, labelled: Sequence[LabelledDocument], graph: DGLGraph, inputs: Tensor) -> Tensor:
        """What training minimises. Only a detector with parameters needs it."""
        raise NotImplementedError
