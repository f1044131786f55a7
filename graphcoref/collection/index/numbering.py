"""Chain ids that stay the same while chains grow, merge and split."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from graphcoref.data import KINDS
from graphcoref.findings.layout import PREFIXES

_ID = re.compile(r"([a-z]+)([1-9][0-9]{0,14})")


class Numbering(NamedTuple):
    """A code stands for an id: its number times the count of kinds, plus its kind."""

    codes: np.ndarray  # (mentions,) the code of each mention's chain
    merges: list[tuple[int, int]]  # each code that was lost, with the one that took its place
    issued: list[int]  # for each kind, the highest number ever given out


def chain_id(code: int) -> str:
    """An id such as "ev12"."""
    number, kind = divmod(code, len(KINDS))
    return f"{PREFIXES[KINDS[kind]]}{number}"


def chain_code(name: str) -> int | None:
    """The inverse of `chain_id`; None for anything that is not an id."""
    prefixes, match = [PREFIXES[kind] for kind in KINDS], _ID.fullmatch(name)
    if not match or match[1] not in prefixes:
        return None
    return int(match[2]) * len(KINDS) + prefixes.index(match[1])


def renumber(
    old: np.ndarray,
    labels: np.ndarray,
    kinds: np.ndarray,
    issued: Sequence[int],
    weights: np.ndarray | None = None,
) -> Numbering:
    """Codes for the chains that `labels` makes, given the `old` codes of the first mentions.

    An id follows most of its mentions. Of the ids that meet in one chain, the one that had the
    most mentions stays, or else the oldest. No number is given out twice. `weights` says
    how many mentions each one stands for.
    """
    sizes = np.bincount(labels)
    cells, owners = np.unique(old * len(sizes) + labels[: len(old)], return_inverse=True)
    shares = np.bincount(owners, None if weights is None else weights[: len(old)]).round(3)
    codes, chains = np.divmod(cells[(-shares).argsort(kind="stable")], max(len(sizes), 1))
    heirs = np.sort(np.unique(codes, return_index=True)[1])
    codes, chains = codes[heirs], chains[heirs]
    winners = np.unique(chains, return_index=True)[1]
    code_of = np.full(len(sizes), -1)
    code_of[chains[winners]] = codes[winners]

    kind_of, highest = np.empty(len(sizes), dtype=int), list(issued)
    kind_of[labels] = kinds
    longest_first = (-sizes).argsort(kind="stable")
    for kind in range(len(KINDS)):
        new = longest_first[(code_of[longest_first] < 0) & (kind_of[longest_first] == kind)]
        code_of[new] = (highest[kind] + 1 + np.arange(len(new))) * len(KINDS) + kind
        highest[kind] += len(new)
    lost = codes != code_of[chains]
    merges = list(zip(codes[lost].tolist(), code_of[chains[lost]].tolist(), strict=True))
    return Numbering(code_of[labels], merges, highest)
