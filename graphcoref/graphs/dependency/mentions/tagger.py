"""A trained detector of event mentions and typed entity mentions."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor, nn

from graphcoref.config import Component, Stack
from graphcoref.data import ENTITY_TYPES, Document, LabelledDocument, MentionSpan
from graphcoref.graphs import DGLGraph
from graphcoref.graphs.dependency.graph import RELATIONS, TAGS
from graphcoref.graphs.dependency.mentions import bio
from graphcoref.graphs.dependency.mentions.base import MentionDetector
from graphcoref.graphs.layers import LayerStack
from graphcoref.legacy.tidying import split_name_costs, tidied
from graphcoref.parsers.heads import parse_of
from graphcoref.registry import detectors

UNTYPED = -100
# A scrap such as "in the", left over from a longer span, is no mention.
EMPTY_TAGS = frozenset({"ADP", "CCONJ", "DET", "PART", "PUNCT", "SCONJ", "SYM"})


@detectors.register("tagger")
class Tagger(MentionDetector):
    """Graph layers of its own over the token features, then a tag and a type for each token.

    `conventions` names corpora that mark other spans than the rest: each gets tags of its own,
    which prediction follows only while `convention` names it. `rules` mends spans by hand.
    """

    def __init__(
        self,
        *,
        input_width: int,
        width: int = 128,
        layers: tuple[Component, ...] = (Component(name="bilstm"),),
        dropout: float = 0.2,
        conventions: tuple[str, ...] = (),
        rules: bool = True,
    ) -> None:
        super().__init__()
        self.conventions, self.rules = conventions, rules
        stack = Stack(width=width, layers=layers, dropout=dropout)
        self.stack = LayerStack(
            stack, input_width=input_width, relations=len(RELATIONS), where="detector"
        )
        self.head = nn.Sequential(
            nn.Dropout(dropout),
            nn.Linear(self.stack.width, width),
            nn.GELU(),
            nn.Linear(width, (1 + len(conventions)) * bio.TAG_COUNT + len(ENTITY_TYPES)),
        )

    def forward(
        self, documents: Sequence[Document], graph: DGLGraph, inputs: Tensor
    ) -> list[list[MentionSpan]]:
        """Each document's mentions: its own if it has any, or else the tagged ones."""
        by_convention, types = self._scores(graph, inputs)
        tag_scores, type_scores = (
            s.detach().numpy() for s in (by_convention[self.convention], types)
        )
        if self.rules:
            tag_scores[:, bio.BEGIN["entity"]] -= np.hstack(list(map(split_name_costs, documents)))
        tags = bio.best_tags(tag_scores, graph.batch_num_nodes().numpy())
        cuts = np.cumsum([len(document.tokens) for document in documents])[:-1]
        found = map(_mentions, documents, np.split(tags, cuts), np.split(type_scores, cuts))
        return [
            list(tidied(document, spans)) if self.rules and document.mentions is None else spans
            for document, spans in zip(documents, found, strict=True)
        ]

    def loss(self, labelled: Sequence[LabelledDocument], graph: DGLGraph, inputs: Tensor) -> Tensor:
        """The negative log probability of the allowed tags, plus that of the entity types."""
        by_convention, type_scores = self._scores(graph, self._swap_names(graph, inputs))
        types = torch.from_numpy(np.concatenate([_types(item.document) for item in labelled]))
        loss = nn.functional.nll_loss(type_scores, types, reduction="sum") / 2
        for convention, scores in by_convention.items():
            allowed = torch.from_numpy(np.vstack([self._allowed(i, convention) for i in labelled]))
            loss = loss - scores.masked_fill(~allowed, -torch.inf).logsumexp(dim=1).sum()
        return loss / max(len(types), 1)

    def _allowed(self, item: LabelledDocument, convention: str) -> np.ndarray:
        if convention and convention == item.corpus:
            return bio.allowed_tags(replace(item, borrowed=False))
        if convention or (item.borrowed and item.corpus in self.conventions):
            return np.ones((len(item.document.tokens), bio.TAG_COUNT), dtype=bool)
        return bio.allowed_tags(item)

    def _swap_names(self, graph: DGLGraph, inputs: Tensor) -> Tensor:
        """Blends some names with others, since a new name has only its context to go by."""
        names = (graph.ndata["tag"] == TAGS.index("PROPN")).nonzero().flatten()
        if not self.training or not len(names):
            return inputs
        others, shares = names[torch.randperm(len(names))], torch.rand(len(names), 1) * 0.6
        return inputs.index_copy(0, names, inputs[names].lerp(inputs[others], shares))

    def _scores(self, graph: DGLGraph, inputs: Tensor) -> tuple[dict[str, Tensor], Tensor]:
        """Log probabilities of the tags under each convention, the main one as "", and of types."""
        logits, names = self.head(self.stack(graph, inputs)), ("", *self.conventions)
        sizes = [*(bio.TAG_COUNT for _ in names), len(ENTITY_TYPES)]
        *tags, types = (part.log_softmax(1) for part in logits.split(sizes, dim=1))
        return dict(zip(names, tags, strict=True)), types


def _mentions(document: Document, tags: np.ndarray, type_scores: np.ndarray) -> list[MentionSpan]:
    # A name is one sort of thing throughout a document, so all its uses vote together.
    names = [word if word.istitle() else str(at) for at, word in enumerate(document.words)]
    pooled: defaultdict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(ENTITY_TYPES)))
    for name, scores in zip(names, type_scores, strict=True):
        pooled[name] += scores

    def typed(mention: MentionSpan) -> MentionSpan:
        if mention.kind != "entity" or mention.type:
            return mention
        tokens = document.tokens_between(mention.start, mention.end)
        votes = sum((pooled[names[token]] for token in tokens), np.zeros(len(ENTITY_TYPES)))
        return replace(mention, type=ENTITY_TYPES[votes.argmax()])

    if document.mentions is not None:
        return list(map(typed, document.mentions))
    return [
        typed(MentionSpan(document.tokens[first][0], document.tokens[last][1], kind))
        for first, last, kind in bio.tagged_spans(tags)
        if not EMPTY_TAGS.issuperset(parse_of(document).tags[first : last + 1])
    ]


def _types(document: Document) -> np.ndarray:
    types = np.full(len(document.tokens), UNTYPED)
    for mention in document.mentions or ():
        if mention.type:
            tokens = document.tokens_between(mention.start, mention.end)
            types[tokens.start : tokens.stop] = ENTITY_TYPES.index(mention.type)
    return types
