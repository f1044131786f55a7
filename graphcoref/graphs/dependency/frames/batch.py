"""The events of some documents, with all that the network reads of them but token vectors."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from graphcoref.data import Document
from graphcoref.graphs.dependency.frames.constructions import settled_status
from graphcoref.graphs.dependency.frames.cues import find_cues
from graphcoref.graphs.dependency.frames.paths import Paths, ancestors, find_paths
from graphcoref.graphs.dependency.roles.arguments import DATE, SETTING, argument_slots
from graphcoref.graphs.dependency.roles.tree import Tree
from graphcoref.graphs.library import DGLGraph, dgl
from graphcoref.parsers.heads import head_token

# What a token is to an event. Whether an "other" is a time or a place follows from its type.
SLOTS = ("", "agent", "patient", "other")
RULE_SLOTS = (*SLOTS, SETTING, DATE)
GOVERNORS = 2  # how many words above a trigger its status is read from, beside the trigger


class Event(NamedTuple):
    """An event mention of a batch."""

    document: int
    mention: int  # its index in that document
    offset: int  # the document's first node
    status: str | None  # where its construction settles it


class FrameBatch:
    """Parsed documents with their mentions, and their dependency graph."""

    def __init__(self, documents: Sequence[Document], graph: DGLGraph) -> None:
        self.graph = graph
        self.events: list[Event] = []
        triggers: list[int] = []
        offset = 0
        proposals: dict[tuple[int, int], int] = {}  # the rules' slot, by event and node
        for number, document in enumerate(documents):
            tree = Tree(document)
            for index, mention in enumerate(document.mentions or ()):
                if mention.kind == "event":
                    trigger = head_token(document, mention)
                    for token, slot in argument_slots(tree, trigger):
                        pair = len(triggers), offset + tree.referent(token)
                        proposals.setdefault(pair, RULE_SLOTS.index(slot))
                    triggers.append(offset + trigger)
                    self.events.append(Event(number, index, offset, settled_status(tree, trigger)))
            offset += len(document.tokens)

        nodes = np.array(triggers, dtype=int)
        self.paths = find_paths(graph, nodes, np.array([node for _, node in proposals], dtype=int))
        self.proposed = self.of_pairs(proposals)  # (pairs,) an index in RULE_SLOTS
        # (events, 1 + GOVERNORS) each trigger and the nodes above it; -1 above a root
        self.governors = torch.from_numpy(ancestors(graph)[nodes, : 1 + GOVERNORS])
        # (tokens, 3 × CUES) the cues of each token, of its dependents, and of theirs
        below = dgl.ops.copy_u_sum(graph, cues := find_cues(documents))
        self.cues = torch.cat([cues, below, dgl.ops.copy_u_sum(graph, below)], dim=1).clamp(max=1)

    def of_pairs(self, values: dict[tuple[int, int], int]) -> Tensor:
        """The value (pairs,) of each path's event and end; 0 where there is none."""
        pairs = zip(self.paths.events.tolist(), self.paths.ends.tolist(), strict=True)
        return torch.tensor([values.get(pair, 0) for pair in pairs], dtype=torch.long)

    def keep_paths(self, wanted: Tensor) -> None:
        """Drops all but the wanted (pairs,) paths."""
        self.paths = Paths(*(column[wanted] for column in vars(self.paths).values()))
        self.proposed = self.proposed[wanted]
