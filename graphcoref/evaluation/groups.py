"""Which documents are resolved together."""

import random
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from graphcoref.data import LabelledDocument
from graphcoref.errors import ConfigError, InputError, suggest

Item = TypeVar("Item")

GROUPINGS = {"topic": "each topic alone", "three": "three articles of a topic at a time"}


def group_by(items: Iterable[Item], key: Callable[[Item], Hashable]) -> list[list[Item]]:
    """The items that share each key, in order of first appearance."""
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return list(groups.values())


def make_groups(
    corpus: Sequence[LabelledDocument], grouping: str | None, *, subtopics: bool, seed: int
) -> list[list[LabelledDocument]]:
    """Disjoint groups, each in a seeded random order, since a corpus is sorted by story."""
    if grouping is not None and grouping not in GROUPINGS:
        raise ConfigError(f'unknown grouping "{grouping}". {suggest(grouping, GROUPINGS)}')
    shuffled = sorted(corpus, key=lambda labelled: labelled.document.id)
    random.Random(seed).shuffle(shuffled)
    groups = group_by(
        shuffled,
        lambda labelled: (
            labelled.cross_document,
            labelled.topic if grouping else None,
            labelled.subtopic if subtopics else None,
        ),
    )
    if grouping != "three":
        return groups
    triples = [group[end - 3 : end] for group in groups for end in range(3, len(group) + 1, 3)]
    if not triples:
        raise InputError("no topic of the corpus has three articles. Evaluate it as a whole.")
    return triples
