"""Labelled documents as the networks need them: parsed, cut down and with features prepared."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor

from graphcoref.data import KINDS, Document, LabelledDocument, MentionSpan
from graphcoref.graphs.table import MentionTable
from graphcoref.model.model import Model
from graphcoref.model.networks import Features
from graphcoref.model.passages import (
    batches,
    keep_sentences,
    mention_order,
    sentences_with_mentions,
)
from graphcoref.parsers import Parser
from graphcoref.training.cache import prepare_each

UNKNOWN = -1
READ_TOKENS = 24_000


@dataclass(frozen=True)
class Example:
    """One document's sentences with mentions, and each feature's prepared rows for them."""

    labelled: LabelledDocument
    prepared: list[Tensor]

    @property
    def document(self) -> Document:
        """The document, with its mentions."""
        return self.labelled.document


@dataclass(frozen=True)
class Dataset:
    """Examples with the table of their mentions."""

    examples: list[Example]
    table: MentionTable
    chains: np.ndarray  # (mentions,) the number of each gold chain, or UNKNOWN

    def select(self, documents: np.ndarray) -> "Dataset":
        """The given documents, in ascending order. All selections share one table's memory."""
        return Dataset(
            [self.examples[index] for index in documents],
            self.table.select_documents(documents, copy=False),
            self.chains[np.isin(self.table["document"], documents)],
        )


def make_examples(
    model: Model, parser: Parser, corpus: Sequence[LabelledDocument]
) -> list[Example]:
    """An example for each document that has mentions, with all of the model's features."""
    return for_linking(model, reading_examples(model, parser, corpus))


def reading_examples(
    model: Model, parser: Parser, corpus: Sequence[LabelledDocument]
) -> list[Example]:
    """The same, with only the features that the detector and the first pass read."""
    corpus = [item for item in corpus if item.document.mentions]
    # Sentences without mentions are dropped before parsing if they are known, or else after.
    early = [_cut_down(item) if item.document.sentences else item for item in corpus]
    parsed = parser.parse([item.document for item in early])
    corpus = [_cut_down(replace(item, document=d)) for item, d in zip(early, parsed, strict=True)]
    return _preceded_by(model.features[-1:], [Example(item, []) for item in corpus])


def for_linking(model: Model, examples: Sequence[Example]) -> list[Example]:
    """Reading examples with the encoder's features too, if the first pass reads others."""
    return _preceded_by(model.features[:-1], examples)


def _preceded_by(lists: Sequence[Features], examples: Sequence[Example]) -> list[Example]:
    documents = [example.document for example in examples]
    prepared = [
        prepare_each(feature, settings, documents)
        for features in lists
        for feature, settings in zip(features.each, features.settings, strict=True)
    ]
    return [
        replace(example, prepared=[*rows, *example.prepared])
        for example, *rows in zip(examples, *prepared, strict=True)
    ]


def stack_prepared(examples: Sequence[Example]) -> list[Tensor]:
    """Each feature's rows for all the examples' tokens."""
    return [torch.cat(rows) for rows in zip(*(e.prepared for e in examples), strict=True)]


def example_batches(examples: Iterable[Example], *, tokens: int) -> list[list[Example]]:
    """Runs of examples with about that many tokens."""
    return list(batches(((e, len(e.document.tokens)) for e in examples), limit=tokens))


def make_dataset(model: Model, examples: Sequence[Example]) -> Dataset:
    """Reads the mentions as prediction would: their types and first pass are the model's own."""
    documents, labels = [], []
    for example, found in zip(examples, _missing_kinds(model, examples), strict=True):
        untyped = (replace(mention, type=None) for mention in example.document.mentions or ())
        rows = [*zip(untyped, example.labelled.chains, strict=True), *((m, "") for m in found)]
        rows.sort(key=lambda row: mention_order(row[0]))
        documents.append(_with_mentions(example.document, (mention for mention, _ in rows)))
        labels += [chain and f"{mention.kind} {chain}" for mention, chain in rows]
    # The first pass holds all candidates of what it is given, so it gets a little at a time.
    sized = (((d, e.prepared), len(d.tokens)) for d, e in zip(documents, examples, strict=True))
    tables = [model.read(*zip(*run, strict=True))[1] for run in batches(sized, limit=READ_TOKENS)]
    assert all(tables)
    table = MentionTable.concatenate([*filter(None, tables)])
    numbers = {"": UNKNOWN}
    chains = np.array([numbers.setdefault(label, len(numbers)) for label in labels])
    return Dataset(list(examples), table, chains)


def _missing_kinds(model: Model, examples: Sequence[Example]) -> list[list[MentionSpan]]:
    """A corpus of entities alone borrows detected events, or it would have no arguments."""
    kinds = [{mention.kind for mention in e.document.mentions or ()} for e in examples]
    lacking = [
        index
        for index, own in enumerate(kinds)
        if len(own) < len(KINDS) and not examples[index].labelled.just_as_given
    ]
    found: list[list[MentionSpan]] = [[] for _ in examples]
    if any(True for _ in model.detection.detector.parameters()):
        bare = [replace(examples[index].document, mentions=None) for index in lacking]
        read, _ = model.read(bare, [examples[index].prepared for index in lacking])
        for index, document in zip(lacking, read, strict=True):
            found[index] = [m for m in document.mentions or () if m.kind not in kinds[index]]
    return found


def _with_mentions(document: Document, mentions: Iterable[MentionSpan]) -> Document:
    return replace(document, mentions=tuple(mentions))


def _cut_down(item: LabelledDocument) -> LabelledDocument:
    kept = sentences_with_mentions(item.document)
    validated = item.validated and frozenset(
        i for i, old in enumerate(kept) if old in item.validated
    )
    return replace(item, document=keep_sentences(item.document, kept), validated=validated)
