"""The baselines that link equal lemmas, and learn nothing."""

from typing import Literal

import numpy as np
import torch
from torch import Tensor

from graphcoref.graphs import DGLGraph
from graphcoref.graphs.candidate.graph import pairs_of
from graphcoref.graphs.candidate.scorers.base import PairScorer
from graphcoref.graphs.dependency.batch import MentionBatch
from graphcoref.graphs.table import MentionTable
from graphcoref.papers.scorers.lemma_keys import (
    as_sets,
    lemma_delta_scores,
    lemma_keys,
    mention_keys,
)
from graphcoref.papers.scorers.mention_pairs import EPSILON
from graphcoref.registry import scorers


@scorers.register("same-lemma")
class SameLemma(PairScorer):
    """Links mentions that share the lemma of their `head`, `any` lemma, or `all` of them."""

    def __init__(self, *, match: Literal["head", "any", "all"] = "head") -> None:
        super().__init__()
        self.match = match

    def embed(self, batch: MentionBatch, inputs: Tensor, states: Tensor) -> dict[str, Tensor]:
        """The keys of each mention's `lemmas`."""
        return {"lemmas": mention_keys(batch, lemma_keys(batch))}

    def forward(self, graph: DGLGraph, table: MentionTable, embedded: dict[str, Tensor]) -> Tensor:
        """A very high or a very low logit for each edge (edges,)."""
        one, other = pairs_of(graph).T
        if self.match == "head":
            same = table["lemma"][one] == table["lemma"][other]
        else:
            sets = as_sets(embedded["lemmas"])
            shared, sizes = sets[one].multiply(sets[other]).sum(axis=1), sets.sum(axis=1)
            same = shared >= (1 if self.match == "any" else np.maximum(sizes[one], sizes[other]))
        return torch.from_numpy(same).float().logit(EPSILON)


@scorers.register("lemma-delta")
class LemmaDelta(PairScorer):
    """Lemma-δ (Upadhyay et al. 2016). Under single linkage, the model's threshold is δ."""

    def forward(self, graph: DGLGraph, table: MentionTable, embedded: dict[str, Tensor]) -> Tensor:
        """The logit (edges,) of `lemma_delta_scores`."""
        return torch.from_numpy(lemma_delta_scores(table, pairs_of(graph))).logit(EPSILON)
