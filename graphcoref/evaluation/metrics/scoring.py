"""From chains or labels to scores."""

from collections.abc import Iterable

from numpy.typing import ArrayLike

from graphcoref.evaluation.metrics.ceaf import Aligner
from graphcoref.evaluation.metrics.links import b_cubed, blanc, lea, muc, pairwise
from graphcoref.evaluation.metrics.overlaps import Chains, Overlaps
from graphcoref.evaluation.metrics.scores import Scores


def score_chains(key: Chains, response: Chains, *, singletons: bool = True) -> Scores:
    """Scores a response against a key, both given as chains of hashable mentions.

    `singletons=False` removes chains of one mention from both sides. A repeated mention counts
    once, in its first chain, with a warning.
    """
    return score_blocks([(key, response)], singletons=singletons)


def score_blocks(blocks: Iterable[tuple[Chains, Chains]], *, singletons: bool = True) -> Scores:
    """Pools separate (key, response) pairs, as the official scorer pools a file's documents."""
    table = Overlaps.from_blocks(blocks, singletons=singletons)
    aligner = Aligner(table)
    return Scores(
        muc=muc(table),
        bcub=b_cubed(table),
        ceafm=aligner.mention_based(),
        ceafe=aligner.entity_based(),
        blanc=blanc(table),
        lea=lea(table),
        pairwise=pairwise(table),
        notes=_notes(table),
    )


def conll_f1(gold_labels: ArrayLike, predicted_labels: ArrayLike) -> float:
    """CoNLL F1 from 0 to 1, singletons kept, given two integer chain labels (mentions,)."""
    table = Overlaps.from_labels(gold_labels, predicted_labels)
    return (muc(table).f1 + b_cubed(table).f1 + Aligner(table).entity_based().f1) / 3


def _notes(table: Overlaps) -> tuple[str, ...]:
    notes = []
    for side, sizes in (("key", table.key_sizes), ("response", table.response_sizes)):
        if len(sizes) == 0:
            notes.append(f"The {side} has no chains to score, so every score is 0.")
        elif sizes.max() == 1:
            notes.append(f"The {side} has only singletons, so MUC is 0, as in the official scorer.")
    return tuple(notes)
