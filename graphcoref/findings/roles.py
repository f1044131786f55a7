"""Which of the roles that single sentences give hold for a whole event."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from graphcoref.data import Argument
from graphcoref.parsers.lexicon import PRONOUNS

OUTVOTED = 6  # an agent or a patient is stray if another is attested this many times as often


def attested_roles(
    arguments: np.ndarray, labels: np.ndarray
) -> list[tuple[tuple[int, int, int], list[int]]]:
    """Each event chain, entity chain and role with its rows of `arguments`, best attested first.

    A role is taken for a slip of the parser if the entity has another one twice as often.
    """
    evidence = defaultdict(list)
    for row, (event, entity, role) in enumerate(arguments.tolist()):
        evidence[labels.item(event), labels.item(entity), role].append(row)
    ranked = sorted(evidence.items(), key=lambda item: -len(item[1]))
    most = {key[:2]: len(rows) for key, rows in reversed(ranked)}
    return [(key, rows) for key, rows in ranked if 2 * len(rows) > most[key[:2]]]


def without_strays(arguments: Sequence[Argument]) -> list[Argument]:
    """Drops bare numbers, pronouns that stand beside a noun, and doers that few sentences give."""
    kept = [each for each in arguments if each.role == "time" or not _is_number(each.entity.name)]
    most: Counter[tuple[str, str]] = Counter()
    for each in kept:
        if each.entity.name.lower() not in PRONOUNS:
            key = each.event.id, each.role
            most[key] = max(most[key], len(each.evidence))
    return [each for each in kept if not _is_outdone(each, most[each.event.id, each.role])]


def _is_number(name: str) -> bool:
    return re.fullmatch(r"[\d\s.,-]+", name) is not None


def _is_outdone(argument: Argument, most: int) -> bool:
    if argument.entity.name.lower() in PRONOUNS and not argument.entity.name[1:].isupper():
        return most > 0
    return argument.role in ("agent", "patient") and most >= OUTVOTED * len(argument.evidence)
