"""The contract of a PairScorer."""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from graphcoref import registry
from graphcoref.config.schema import EVIDENCE
from graphcoref.graphs.candidate.evidence import EvidenceColumns
from graphcoref.graphs.candidate.scorers import PairScorer
from graphcoref.testing.rules import Subject
from graphcoref.testing.samples import INPUT_WIDTH, WIDTH, Collection, labelled_documents


@torch.random.fork_rng(devices=[])
def check_scorer(name: str, /, **options: Any) -> None:
    """Checks that a scorer gives each pair a logit, however documents and pairs are batched."""
    evidence = EvidenceColumns(EVIDENCE, where="evidence")
    widths = {"input_width": INPUT_WIDTH, "width": WIDTH, "evidence_width": len(evidence.columns)}
    subject = Subject(registry.scorers, name, options, interface=PairScorer, **widths)
    scorer, labelled = subject.component, labelled_documents()
    sample = Collection.of(labelled)
    table = sample.batch.table

    def arguments(scorer: PairScorer, pairs: np.ndarray) -> tuple[Any, ...]:
        return evidence(pairs, table, sample.stories), table, _embed(scorer, sample)

    with subject.given("a candidate graph"):
        logits = scorer(*arguments(scorer, sample.pairs))
        subject.require_shape(logits, (len(sample.pairs),))
        subject.require_reloads(lambda scorer: scorer(*arguments(scorer, sample.pairs)))
        subject.require_gradients(
            lambda: scorer.loss(*arguments(scorer, sample.pairs), sample.chains)
        )
    with subject.given("a graph with no edges"):
        subject.require_shape(scorer(*arguments(scorer, sample.pairs[:0])), (0,))
    with subject.given("a part of the pairs"):
        rule = "a pair must get the same score whichever other pairs are in the graph"
        subject.require_close(logits[::3], scorer(*arguments(scorer, sample.pairs[::3])), rule)
    with subject.given("single documents"):
        singles = [_embed(scorer, Collection.of([item])) for item in labelled if item.chains]
        for key, rows in _embed(scorer, sample).items():
            subject.require(len(rows) == len(table), f'"{key}" must have a row for each mention')
            rule = f'a document must give the same "{key}" alone as in a batch'
            subject.require_close(rows, torch.cat([single[key] for single in singles]), rule)


def _embed(scorer: PairScorer, sample: Collection) -> dict[str, Tensor]:
    return scorer.embed(sample.batch, sample.inputs, sample.inputs[:, :WIDTH].tanh())
