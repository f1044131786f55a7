"""One negated mention makes its event disputed, so the words of its clause must bear it out."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace

import numpy as np

from graphcoref.data import Mention
from graphcoref.findings.governors import clause_reach
from graphcoref.findings.tree import Tree
from graphcoref.findings.words import CONDITIONS, DENIALS, NEGATIONS, URGING
from graphcoref.parsers.heads import head_token

_SUPPOSING = CONDITIONS | {"may", "maybe", "might", "perhaps", "should"}


def partly_negated(labels: np.ndarray, negated: np.ndarray) -> list[int]:
    """The labels of the events that some mentions negate, but no more than half."""
    counts = np.bincount(labels, negated)
    return np.flatnonzero((counts > 0) & (2 * counts <= np.bincount(labels))).tolist()


def with_sure_denials(
    tree: Tree, mentions: Sequence[Mention], events: Container[str]
) -> Iterator[Mention]:
    """A document's mentions. In these events, a negation that denies nothing is only a doubt."""
    for span, mention in zip(tree.document.mentions or (), mentions, strict=True):
        weighed = mention.status == "negated" and mention.chain in events
        if weighed and not _is_denied(tree, head_token(tree.document, span)):
            mention = replace(mention, status="uncertain")
        yield mention


def _is_denied(tree: Tree, trigger: int) -> bool:
    """Not so in "warned it not to test", "may not come" or "is not the reason for the riot"."""
    path = clause_reach(tree, trigger).path
    if any(tree.lemma(each) in DENIALS for each in path):
        return True
    if any(tree.words_under(each, "aux", "advmod", "mark") & _SUPPOSING for each in path):
        return False
    if "to" in tree.words_under(trigger, "mark") and tree.is_negated(trigger):
        return URGING.isdisjoint(map(tree.lemma, path[1:2]))
    if tree.tags[trigger] in ("NOUN", "PROPN", "PRON"):
        path = path[: 2 if tree.relation(trigger) in ("nsubj", "obj") else 1]
    parts = [x for each in path for x in (each, *tree.dependents(each, "nsubj", "obj"))]
    return any(tree.is_negated(each) or tree.word(each) in NEGATIONS for each in parts)
