"""Trains what reads one article: the detector, and with it any tuned layers and the first pass."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import torch
from torch import Tensor, nn

from graphcoref.data import ENTITY_TYPES, LabelledDocument
from graphcoref.evaluation.groups import group_by
from graphcoref.graphs import DGLGraph
from graphcoref.graphs.dependency.batch import MentionBatch
from graphcoref.graphs.dependency.graph import TAGS, dependency_graph
from graphcoref.model.articles import NAMED, ArticleNetwork
from graphcoref.model.model import Model
from graphcoref.model.passages import mention_order
from graphcoref.model.reading import mention_batch
from graphcoref.training.examples import Example, example_batches, stack_prepared
from graphcoref.training.loop import Trainer

STEP_TOKENS, ARTICLE_STEP_TOKENS = 400, 600


@dataclass
class TrainingBatch:
    """The examples of one step, with what is worked out once for all epochs."""

    examples: list[Example]
    article: ArticleNetwork | None

    @cached_property
    def labelled(self) -> list[LabelledDocument]:
        """The documents, with their mentions in the order of a table's rows."""
        return [_in_order(example.labelled) for example in self.examples]

    @cached_property
    def graph(self) -> DGLGraph:
        """Their dependency graph."""
        return dependency_graph([item.document for item in self.labelled])

    @cached_property
    def batch(self) -> MentionBatch:
        """Their mentions, as the first pass reads them."""
        assert self.article is not None
        batch = mention_batch([item.document for item in self.labelled], self.graph)
        self.article.describe(batch)
        return batch

    def article_loss(self, inputs: Tensor) -> Tensor:
        """The mean loss of a mention: for its antecedents, and for whether it is a name."""
        assert self.article is not None
        table, first = self.batch.table, self.labelled[0]
        embedded = self.article.embed(self.batch, inputs)
        chains = np.unique([c for item in self.labelled for c in item.chains], return_inverse=True)
        loss = self.article.loss(table, embedded, torch.from_numpy(chains[1])).mean()
        if first.named is not None:
            named = np.concatenate([item.named or () for item in self.labelled])
        elif not first.borrowed:
            proper = table["tag"] == TAGS.index("PROPN")
            named = proper & (table["type"] != ENTITY_TYPES.index("time"))
        else:
            return loss
        truth = torch.from_numpy(named).float()
        return loss + nn.functional.binary_cross_entropy_with_logits(embedded[NAMED], truth)


def reading_batches(model: Model, examples: Sequence[Example]) -> list[TrainingBatch]:
    """The examples in steps. With a first pass, a step keeps to one corpus."""
    if not model.article:
        return [TrainingBatch(run, None) for run in example_batches(examples, tokens=STEP_TOKENS)]
    return [
        TrainingBatch(run, model.article)
        for corpus in group_by(examples, lambda example: example.labelled.corpus)
        for run in example_batches(corpus, tokens=ARTICLE_STEP_TOKENS)
    ]


def train_reading(model: Model, examples: Sequence[Example], trainer: Trainer) -> None:
    """Fits those networks together, unless they have nothing to learn."""
    detection, settings = model.detection, model.config.training
    detects = any(True for _ in detection.detector.parameters())
    if not detects and not model.article:
        return

    def batches() -> list[TrainingBatch]:
        return reading_batches(model, random.Random(trainer.seed).sample(examples, len(examples)))

    def loss(step: TrainingBatch) -> Tensor:
        documents = [item.document for item in step.labelled]
        inputs = detection.inputs(documents, stack_prepared(step.examples))
        losses = [detection.detector.loss(step.labelled, step.graph, inputs)] if detects else []
        return torch.stack([*losses, *([step.article_loss(inputs)] if step.article else [])]).sum()

    def share(step: TrainingBatch) -> float:
        return settings.shares.get(step.labelled[0].corpus, 1)

    networks = nn.ModuleList(filter(None, [detection, model.article]))
    trainer.fit("detector", networks, settings.detector, batches, loss, share=share)


def _in_order(item: LabelledDocument) -> LabelledDocument:
    mentions = item.document.mentions or ()
    order = sorted(range(len(mentions)), key=lambda index: mention_order(mentions[index]))
    return replace(
        item,
        document=replace(item.document, mentions=tuple(mentions[index] for index in order)),
        chains=tuple(item.chains[index] for index in order),
        named=item.named and tuple(item.named[index] for index in order),
    )
