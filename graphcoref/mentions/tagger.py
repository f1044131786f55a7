"""A trained detector of event mentions and typed entity mentions."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor, nn

from graphcoref.config import Component, Stack
from graphcoref.data import ENTITY_TYPES, Document, LabelledDocument, MentionSpan
from graphcoref.graphs import DGLGraph
from graphcoref.graphs.dependency import RELATIONS
from graphcoref.layers import LayerStack
from graphcoref.mentions import bio
from graphcoref.mentions.base import MentionDetector
from graphcoref.registry import detectors

UNTYPED = -100


@detectors.register("tagger")
class Tagger(MentionDetector):
    """Graph layers of its own over the token features, then a tag and a type for each token."""

    def __init__(
        self,
        *,
        input_width: int,
        width: int = 128,
        layers: tuple[Component, ...] = (Component(name="bilstm"),),
        dropout: float = 0.2,
    ) -> None:
        super().__init__()
        stack = Stack(width=width, layers=layers, dropout=dropout)
        self.stack = LayerStack(
            stack, input_width=input_width, relations=len(RELATIONS), where="detector"
        )
        self.head = nn.Sequential(
            nn.Dropout(dropout),
            nn.Linear(self.stack.width, width),
            nn.GELU(),
            nn.Linear(width, bio.TAG_COUNT + len(ENTITY_TYPES)),
        )

    def forward(
        self, documents: Sequence[Document], graph: DGLGraph, inputs: Tensor
    ) -> list[list[MentionSpan]]:
        """Each document's mentions: its own if it has any, or else the tagged ones."""
        tag_scores, type_scores = (part.detach().numpy() for part in self._scores(graph, inputs))
        tags = bio.best_tags(tag_scores, graph.batch_num_nodes().numpy())
        cuts = np.cumsum([len(document.tokens) for document in documents])[:-1]
        return list(map(_mentions, documents, np.split(tags, cuts), np.split(type_scores, cuts)))

    def loss(self, labelled: Sequence[LabelledDocument], graph: DGLGraph, inputs: Tensor) -> Tensor:
        """The negative log probability of the allowed tags, plus that of the entity types."""
        tag_scores, type_scores = self._scores(graph, inputs)
        allowed = torch.from_numpy(np.concatenate([bio.allowed_tags(item) for item in labelled]))
        types = torch.from_numpy(np.concatenate([_types(item.document) for item in labelled]))
        tag_loss = -tag_scores.masked_fill(~allowed, -torch.inf).logsumexp(dim=1).sum()
        type_loss = nn.functional.nll_loss(type_scores, types, reduction="sum")
        return (tag_loss + type_loss / 2) / max(len(types), 1)

    def _scores(self, graph: DGLGraph, inputs: Tensor) -> tuple[Tensor, Tensor]:
        logits = self.head(self.stack(graph, inputs))
        return logits[:, : bio.TAG_COUNT].log_softmax(1), logits[:, bio.TAG_COUNT :].log_softmax(1)


def _mentions(document: Document, tags: np.ndarray, type_scores: np.ndarray) -> list[MentionSpan]:
    def typed(mention: MentionSpan) -> MentionSpan:
        if mention.kind != "entity" or mention.type:
            return mention
        tokens = document.tokens_between(mention.start, mention.end)
        votes = type_scores[tokens.start : tokens.stop].sum(axis=0)
        return replace(mention, type=ENTITY_TYPES[votes.argmax()])

    if document.mentions is not None:
        return list(map(typed, document.mentions))
    return [
        typed(MentionSpan(document.tokens[first][0], document.tokens[last][1], kind))
        for first, last, kind in bio.tagged_spans(tags)
    ]


def _types(document: Document) -> np.ndarray:
    types = np.full(len(document.tokens), UNTYPED)
    for mention in document.mentions or ():
        if mention.type:
            tokens = document.tokens_between(mention.start, mention.end)
            types[tokens.start : tokens.stop] = ENTITY_TYPES.index(mention.type)
    return types
