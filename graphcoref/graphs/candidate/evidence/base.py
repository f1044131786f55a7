"""The interface of a group of evidence."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import nn

from graphcoref import registry
from graphcoref.config import Component, build
from graphcoref.errors import ConfigError
from graphcoref.graphs.candidate.graph import candidate_graph
from graphcoref.graphs.candidate.stories import Stories
from graphcoref.graphs.dependency.batch import MentionBatch
from graphcoref.graphs.library import DGLGraph
from graphcoref.graphs.table import MentionTable

Columns = Mapping[str, ArrayLike]


@dataclass(frozen=True)
class CandidatePairs:
    """Pairs of a table's mentions. `pairs["lemma"]` is that column at both ends (pairs, 2, ...)."""

    rows: np.ndarray  # (pairs, 2)
    table: MentionTable
    stories: Stories

    def __getitem__(self, name: str) -> np.ndarray:
        return self.table[name][self.rows]

    def same(self, name: str) -> np.ndarray:
        """Whether the two ends agree in a column of single values (pairs,)."""
        return np.equal(*self[name].T)

    @cached_property
    def graph(self) -> DGLGraph:
        """The candidate graph, with an edge for each pair."""
        return candidate_graph(self.rows, len(self.table))


class Evidence(nn.Module, ABC):
    """Compares the mentions of each pair. Keyword arguments are options in the config."""

    # The names of what `forward` returns. A column whose meaning changes needs a new name.
    columns: Sequence[str]

    def describe(self, batch: MentionBatch) -> dict[str, np.ndarray]:
        """More numeric columns (mentions, ...) for the table, taken while the text is at hand."""
        return {}

    @abstractmethod
    def forward(self, pairs: CandidatePairs) -> Columns:
        """An array (pairs,) under each name in `columns`."""


class EvidenceColumns(nn.Module):
    """All of a config's groups of evidence, side by side."""

    def __init__(self, groups: Sequence[Component], *, where: str) -> None:
        super().__init__()
        self.each: list[Evidence] = [
            build(registry.evidence, group, where=f"{where}[{index}]")
            for index, group in enumerate(groups)
        ]
        self.parts = nn.ModuleList(self.each)
        self.columns = [
            f"{group.name}.{name}"
            for group, part in zip(groups, self.each, strict=True)
            for name in part.columns
        ]

    def describe(self, batch: MentionBatch) -> dict[str, np.ndarray]:
        """The columns that the groups add to the table."""
        return {name: rows for part in self.each for name, rows in part.describe(batch).items()}

    def forward(self, rows: np.ndarray, table: MentionTable, stories: Stories) -> DGLGraph:
        """The candidate graph of some pairs (pairs, 2), with `evidence` (pairs, columns) on it."""
        pairs = CandidatePairs(rows, table, stories)
        evidence = np.empty((len(self.columns), len(pairs.rows)), dtype=np.float32)
        filled = 0
        for part in self.each:
            found = part(pairs)
            if set(found) != set(part.columns):
                raise ConfigError(
                    f"{type(part).__name__}: it returns the columns {sorted(found)}, but declares "
                    f"{sorted(part.columns)}. Make `columns` name all that `forward` returns."
                )
            for name in part.columns:
                evidence[filled] = found[name]
                filled += 1
        pairs.graph.edata["evidence"] = torch.from_numpy(evidence).T.contiguous()
        return pairs.graph
