"""The network that finds each event's arguments and status."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import torch
from torch import Tensor, nn

from graphcoref.config import Stack
from graphcoref.data import STATUSES, Document
from graphcoref.graphs.dependency.frames.batch import GOVERNORS, RULE_SLOTS, SLOTS, FrameBatch
from graphcoref.graphs.dependency.frames.cues import CUES
from graphcoref.graphs.dependency.frames.paths import TRAIT_SIZES
from graphcoref.graphs.dependency.graph import RELATIONS, TAGS
from graphcoref.graphs.dependency.roles.finding import find_roles
from graphcoref.graphs.layers import LayerStack
from graphcoref.graphs.library import DGLGraph

HIDDEN, CUE_WIDTH = 96, 3 * len(CUES)
VECTOR_SCALE = 0.25  # or the transformer's many columns would drown the few one-hot ones

Roles = list[tuple[int, int, str]]


class Frames(NamedTuple):
    """What the network finds in a batch of documents."""

    documents: list[Document]  # each event mention has its `status`
    roles: list[Roles]  # for each document, as `find_roles` gives them


class FrameNetwork(nn.Module):
    """Reads frozen token vectors along the tree, then labels each event and each path from it."""

    trained: Tensor  # false if the corpora of frames were not at hand

    def __init__(self, settings: Stack, *, input_width: int) -> None:
        super().__init__()
        self.register_buffer("trained", torch.tensor(False))
        input_width += len(TAGS) + len(RELATIONS) + CUE_WIDTH
        self.dropout = nn.Dropout(settings.dropout)
        self.stack = LayerStack(
            settings, input_width=input_width, relations=len(RELATIONS), where="frames"
        )
        self.slots = SlotHead(width=self.stack.width)
        self.status = nn.Sequential(
            nn.Linear((1 + GOVERNORS) * (self.stack.width + CUE_WIDTH), HIDDEN),
            nn.ReLU(),
            nn.Dropout(settings.dropout),
            nn.Linear(HIDDEN, len(STATUSES)),
        )

    def logits(self, batch: FrameBatch, vectors: Tensor) -> tuple[Tensor, Tensor]:
        """Maps vectors (tokens, input_width) to (pairs, SLOTS) and (events, STATUSES)."""
        tokens = batch.graph.ndata
        inputs = [
            self.dropout(
                VECTOR_SCALE * nn.functional.layer_norm(vectors.float(), vectors.shape[1:])
            ),
            nn.functional.one_hot(tokens["tag"], len(TAGS)),
            nn.functional.one_hot(tokens["relation"], len(RELATIONS)),
            batch.cues,
        ]
        states = self.stack(batch.graph, torch.cat(inputs, dim=1))
        above = torch.cat([states[batch.governors], batch.cues[batch.governors]], dim=2)
        above = above * (batch.governors >= 0).unsqueeze(2)
        return self.slots(batch, states), self.status(above.flatten(1))

    @torch.no_grad()
    def forward(self, documents: Sequence[Document], graph: DGLGraph, vectors: Tensor) -> Frames:
        """The frames of parsed documents with mentions, from vectors (tokens, input_width)."""
        batch = FrameBatch(documents, graph)
        slot_logits, status_logits = self.logits(batch, vectors)

        mentions = [list(document.mentions or ()) for document in documents]
        for event, status in zip(batch.events, status_logits.argmax(dim=1).tolist(), strict=True):
            own = mentions[event.document]
            own[event.mention] = replace(
                own[event.mention], status=event.status or STATUSES[status]
            )

        sureness, chosen = slot_logits.softmax(dim=1).max(dim=1)
        found = torch.stack([batch.paths.events, batch.paths.ends, chosen], dim=1)
        found = found[sureness.argsort(descending=True, stable=True)]
        slots: list[dict[int, list[tuple[int, str]]]] = [{} for _ in documents]
        for index, node, slot in found[found[:, 2] > 0].tolist():
            document, mention, offset, _ = batch.events[index]
            slots[document].setdefault(mention, []).append((node - offset, SLOTS[slot]))

        return Frames(
            [replace(d, mentions=tuple(m)) for d, m in zip(documents, mentions, strict=True)],
            list(map(find_roles, documents, mentions, slots)),
        )


class SlotHead(nn.Module):
    """Labels a path by the states at its ends and its top, its relations, and the rules' label."""

    starts: Tensor  # where each trait's rows start in `traits`

    def __init__(self, *, width: int) -> None:
        super().__init__()
        sizes = torch.tensor([*TRAIT_SIZES, len(RULE_SLOTS)])
        self.register_buffer("starts", sizes.cumsum(0) - sizes, persistent=False)
        self.traits = nn.EmbeddingBag(int(sizes.sum()), HIDDEN, mode="sum")
        nn.init.normal_(self.traits.weight, std=0.1)
        self.trigger, self.end, self.top = (nn.Linear(width, HIDDEN) for _ in range(3))
        self.output = nn.Sequential(
            nn.Linear(2 * HIDDEN, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, len(SLOTS))
        )

    def forward(self, batch: FrameBatch, states: Tensor) -> Tensor:
        """Maps states (tokens, width) to logits (pairs, SLOTS)."""
        paths = batch.paths
        trigger = self.trigger(states[batch.governors[:, 0]]).index_select(0, paths.events)
        end = self.end(states).index_select(0, paths.ends)
        top = self.top(states).index_select(0, paths.tops)
        path = self.traits(torch.column_stack([paths.traits, batch.proposed]) + self.starts)
        return self.output(torch.cat([(trigger + end + top + path).relu(), trigger * end], dim=1))
