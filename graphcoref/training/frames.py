"""Trains the network of roles and status, on corpora that each label one or both."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

import torch
from torch import Tensor, nn

from graphcoref.config import Component
from graphcoref.config.schema import Schedule
from graphcoref.data import STATUSES, Document
from graphcoref.evaluation.corpora.frames import Frame, FramedDocument
from graphcoref.graphs.dependency.features import TokenFeatures
from graphcoref.graphs.dependency.frames.batch import SLOTS, FrameBatch
from graphcoref.graphs.dependency.frames.network import FrameNetwork
from graphcoref.graphs.dependency.graph import TAGS, dependency_graph
from graphcoref.model.passages import batches, keep_sentences, sentences_with_mentions
from graphcoref.parsers import Parser
from graphcoref.training.cache import prepare_each
from graphcoref.training.loop import Trainer

STEP_TOKENS = 2000
# The factuality data draws the line of "stated" elsewhere than the news does, so it counts less.
STATUS_WEIGHTS = {"propbank": 0.3}
# A step's losses are sums, so that a label counts the same in any step. This brings them near 1.
LOSS_SCALE = 10 / STEP_TOKENS


@dataclass(frozen=True)
class FrameExample:
    """A parsed document's sentences with mentions, their labels and their token vectors."""

    framed: FramedDocument
    vectors: Tensor


@torch.no_grad()
def frame_examples(
    corpus: Sequence[FramedDocument], parser: Parser, feature: TokenFeatures, settings: Component
) -> list[FrameExample]:
    """Parses and encodes the documents. Their trees are the parser's, as in prediction."""
    early = [_cut_down(d) if d.sentences else d for d in (item.document for item in corpus)]
    documents = list(map(_cut_down, parser.parse(early)))
    prepared = prepare_each(feature, settings, documents)
    return [
        FrameExample(replace(item, document=document), feature(rows).half())
        for item, document, rows in zip(corpus, documents, prepared, strict=True)
    ]


def train_frames(
    network: FrameNetwork, examples: Sequence[FrameExample], trainer: Trainer, schedule: Schedule
) -> None:
    """Fits the network, starting from the weights that it has."""

    def steps() -> list[FrameStep]:
        shuffled = random.Random(trainer.seed).sample(examples, len(examples))
        sized = ((example, len(example.vectors)) for example in shuffled)
        return list(map(FrameStep, batches(sized, limit=STEP_TOKENS)))

    trainer = trainer.with_cache_key(
        [
            (e.framed.frames, e.framed.document.parse, float(e.vectors.float().sum()))
            for e in examples
        ],
    )
    trainer.fit("frames", network, schedule, steps, lambda step: step.loss(network))
    network.trained.fill_(True)


class FrameStep:
    """The examples of one step, with what is worked out once for all epochs."""

    def __init__(self, examples: Sequence[FrameExample]) -> None:
        self.examples = examples
        documents = [example.framed.document for example in examples]
        self.batch = FrameBatch(documents, dependency_graph(documents))
        frames: list[Frame] = []
        slots: dict[tuple[int, int], int] = {}
        corpora = [examples[event.document].framed.corpus for event in self.batch.events]
        for event, (number, mention, offset, _) in enumerate(self.batch.events):
            item = examples[number].framed
            frames.append(frame := item.frames[(item.document.mentions or ())[mention]])
            for token, slot in frame.slots(item.document):
                slots.setdefault((event, offset + token), SLOTS.index(slot))

        self.batch.keep_paths(_known_paths(self.batch, frames, corpora, self.batch.of_pairs(slots)))
        self.slots = self.batch.of_pairs(slots)  # (pairs,)
        self.weights = torch.tensor(
            [STATUS_WEIGHTS.get(name, 1.0) for name in corpora]
        )  # (events,)
        self.possible = torch.tensor(  # (events, STATUSES)
            [[name in (frame.statuses or STATUSES) for name in STATUSES] for frame in frames]
        )

    def loss(self, network: FrameNetwork) -> Tensor:
        """The negative log probability of the slots, and of any of each event's statuses."""
        vectors = torch.cat([example.vectors for example in self.examples])
        slots, statuses = network.logits(self.batch, vectors)
        right = statuses.log_softmax(dim=1).masked_fill(~self.possible, -torch.inf).logsumexp(dim=1)
        roles = nn.functional.cross_entropy(slots, self.slots, reduction="sum")
        return LOSS_SCALE * (roles - self.weights @ right)


def _known_paths(
    batch: FrameBatch, frames: Sequence[Frame], corpora: Sequence[str], slots: Tensor
) -> Tensor:
    """Whether each path's slot (pairs,) is labelled, if only as none."""
    events = batch.paths.events
    labelled = torch.tensor([frame.arguments is not None for frame in frames])[events]
    # In "Lund ... his arrest" QANom tends to mark the name alone, though the pronoun is right too.
    qanom = torch.tensor([name == "qanom" for name in corpora])[events]
    pronoun = batch.graph.ndata["tag"][batch.paths.ends] == TAGS.index("PRON")
    return labelled & ~(qanom & pronoun & (slots == 0))


def _cut_down(document: Document) -> Document:
    return keep_sentences(document, sentences_with_mentions(document))
