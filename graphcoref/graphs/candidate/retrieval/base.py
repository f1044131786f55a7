"""The interface of retrieval."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator

import numpy as np
from torch import nn

from graphcoref.graphs.candidate.stories import Stories
from graphcoref.graphs.table import MentionTable


class Retrieval(nn.Module, ABC):
    """Chooses pairs. The constructor may ask for `settings`, the config's `candidates`."""

    @abstractmethod
    def forward(self, table: MentionTable, stories: Stories | None) -> np.ndarray:
        """Distinct pairs (pairs, 2) of rows of one kind. Without `stories`, within documents."""


def pairs_in_groups(
    rows: np.ndarray, groups: np.ndarray, steps: Iterable[int]
) -> Iterator[np.ndarray]:
    """Pairs (pairs, 2) of each row with the one so many steps before it in its group."""
    order = groups.argsort(kind="stable")
    for step in steps:
        ends = np.column_stack([order[:-step], order[step:]])
        yield rows[ends[np.equal(*groups[ends].T)]]
