"""Where mentions stand in their trees, and which lie below which (Tanner 2019, 5.5.1)."""

from typing import Literal

import numpy as np

from graphcoref.data import KINDS
from graphcoref.graphs.dependency.batch import MentionBatch

Subset = Literal["all", "roots", "partnered"]


def depths(batch: MentionBatch) -> np.ndarray:
    """The depth (mentions,) of each mention's head; a sentence's root has depth 1."""
    return (_ancestors(batch) >= 0).sum(axis=1)


def partners(batch: MentionBatch) -> np.ndarray:
    """Rows (links, 2) of a mention and one of its partners.

    An event's partners are the entities that the shortest path down from it reaches. An entity's
    is the nearest event above it.
    """
    is_event = batch.table["kind"] == KINDS.index("event")
    first, last = batch.tokens("first").numpy(), batch.tokens("last").numpy()
    event_at = np.full(batch.graph.num_nodes() + 1, -1)  # the spare item answers for padding
    for event in np.flatnonzero(is_event):
        event_at[first[event] : last[event] + 1] = event
    above = np.where(is_event[:, None], -1, event_at[_ancestors(batch)[:, 1:]])
    entities, steps = np.nonzero(above >= 0)
    events = above[entities, steps]

    def nearest(owners: np.ndarray, others: np.ndarray) -> np.ndarray:
        fewest = np.full(len(is_event), above.shape[1])
        np.minimum.at(fewest, owners, steps)
        return np.column_stack([owners, others])[steps == fewest[owners]]

    return np.vstack([nearest(events, entities), nearest(entities, events)])


def in_subset(batch: MentionBatch, subset: Subset) -> np.ndarray:
    """Which mentions (mentions,) are roots of their sentences, or have partners, as asked."""
    if subset == "roots":
        return depths(batch) == 1
    if subset == "partnered":
        return np.isin(np.arange(len(batch.table)), partners(batch)[:, 0])
    return np.ones(len(batch.table), dtype=bool)


def _ancestors(batch: MentionBatch) -> np.ndarray:
    """Each mention's head and the tokens above it (mentions, steps), padded with -1."""
    dependents, heads = (ends.numpy() for ends in batch.graph.edges())
    head_of = np.full(batch.graph.num_nodes() + 1, -1)
    head_of[dependents] = heads
    levels = [batch.tokens("head").numpy()]
    while (levels[-1] >= 0).any():
        levels.append(head_of[levels[-1]])
    return np.column_stack(levels)
