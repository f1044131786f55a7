"""The detector of models that only link the mentions that they are given."""

from collections.abc import Sequence

from torch import Tensor

from graphcoref.data import Document, MentionSpan
from graphcoref.errors import InputError
from graphcoref.graphs import DGLGraph
from graphcoref.graphs.dependency.mentions.base import MentionDetector
from graphcoref.registry import detectors


@detectors.register("given")
class GivenMentions(MentionDetector):
    """Finds nothing by itself."""

    def forward(
        self, documents: Sequence[Document], graph: DGLGraph, inputs: Tensor
    ) -> list[list[MentionSpan]]:
        """The documents' own mentions."""
        for document in documents:
            if document.mentions is None:
                raise InputError(
                    f"{document.source or document.id}: this model cannot detect mentions. "
                    'Give each document its "mentions", or use another model.'
                )
        return [list(document.mentions or ()) for document in documents]
