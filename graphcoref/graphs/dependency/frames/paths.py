"""The tokens that could be an event's arguments, and the paths that lead to them."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from graphcoref.graphs.dependency.graph import RELATIONS, TAGS
from graphcoref.graphs.library import DGLGraph

STEPS = 4  # a path goes up from the trigger, then down, by at most so many edges each way
MAX_DISTANCE = 60  # in tokens, so that the cost of a long sentence is linear
NOMINAL = [TAGS.index(tag) for tag in ("NOUN", "PROPN", "PRON", "NUM", "SYM")]
# How many values each of a path's traits has: the relations up and down, its shape, its length.
TRAIT_SIZES = (*[len(RELATIONS) + 1] * 2 * STEPS, (STEPS + 1) ** 2, 15)


@dataclass(frozen=True)
class Paths:
    """Pairs of an event and a node in its sentence, ordered by event and then by node."""

    events: Tensor  # (pairs,) an index into the triggers
    ends: Tensor  # (pairs,) the node
    tops: Tensor  # (pairs,) the highest node between the two
    traits: Tensor  # (pairs, TRAIT_SIZES)


def ancestors(graph: DGLGraph) -> np.ndarray:
    """Each node, its head, and so on (nodes, STEPS + 1); -1 above a root."""
    dependents, heads = (ends.numpy() for ends in graph.edges())
    head_of = np.full(graph.num_nodes() + 1, -1)  # the spare last item answers for -1
    head_of[dependents] = heads
    levels = [np.arange(graph.num_nodes())]
    for _ in range(STEPS):
        levels.append(head_of[levels[-1]])
    return np.column_stack(levels)


def find_paths(graph: DGLGraph, triggers: np.ndarray, proposed: np.ndarray) -> Paths:
    """The paths from triggers (events,) to nearby nominals, and to the `proposed` nodes."""
    wanted = np.isin(graph.ndata["tag"].numpy(), NOMINAL)
    wanted[proposed] = True
    sentence_of = torch.repeat_interleave(graph.batch_num_nodes()).numpy()
    near = triggers[:, None] + np.delete(np.arange(-MAX_DISTANCE, MAX_DISTANCE + 1), MAX_DISTANCE)
    inside = near.clip(0, len(wanted) - 1)
    possible = (
        (near == inside) & wanted[inside] & (sentence_of[inside] == sentence_of[triggers, None])
    )
    events, ends = possible.nonzero()[0], near[possible]

    above = ancestors(graph)
    rising, falling = above[triggers[events]], above[ends]
    meets = (rising[:, :, None] == falling[:, None, :]) & (rising[:, :, None] >= 0)
    meets = meets.reshape(len(ends), (STEPS + 1) ** 2)
    shapes, met = meets.argmax(axis=1), meets.any(axis=1)
    ups, downs = np.divmod(shapes, STEPS + 1)

    relations, steps = graph.ndata["relation"].numpy() + 1, np.arange(STEPS)
    offsets = ends - triggers[events]
    traits = np.column_stack(
        [
            relations[rising[:, :-1]] * (steps < ups[:, None]),
            relations[falling[:, :-1]] * (steps < downs[:, None]),
            shapes,
            7 + np.sign(offsets) * (1 + np.ceil(np.log2(np.abs(offsets))).astype(int)),
        ]
    )
    tops = rising[np.arange(len(ends)), ups]
    return Paths(*(torch.from_numpy(column[met]) for column in (events, ends, tops, traits)))
