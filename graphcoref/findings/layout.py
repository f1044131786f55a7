"""Which mentions make up which chain, and the ids of both, in a few numbers for each mention."""

import numpy as np

from graphcoref.data import KINDS

PREFIXES = {"event": "ev", "entity": "en"}
_PREFIXES = [PREFIXES[kind] for kind in KINDS]


class Groups:
    """The items that have each label, in ascending order."""

    def __init__(self, labels: np.ndarray, count: int = 0) -> None:
        self.sizes = np.bincount(labels, minlength=count)
        self._items, self._firsts = labels.argsort(kind="stable"), np.append(0, self.sizes.cumsum())

    def __len__(self) -> int:
        return len(self.sizes)

    def __getitem__(self, label: int) -> np.ndarray:
        return self._items[self._firsts[label] : self._firsts[label + 1]]

    def firsts(self) -> np.ndarray:
        """The first item of each label, if all have one."""
        return self._items[self._firsts[:-1]]


class Layout:
    """Mentions are known by their rows, and chains by labels that count up from the longest.

    The given arrays (mentions,) hold each one's chain, its kind, and the numbers for its id and its
    chain's. By default mentions count up in order, and each kind's chains from the longest.
    """

    def __init__(
        self,
        labels: np.ndarray,
        kinds: np.ndarray,
        mention_numbers: np.ndarray | None = None,
        chain_numbers: np.ndarray | None = None,
    ) -> None:
        _, firsts, labels = np.unique(labels, return_index=True, return_inverse=True)
        order = np.lexsort([firsts, -np.bincount(labels)])
        self.labels = order.argsort()[labels]
        self.members, self._kinds = Groups(self.labels), kinds[firsts[order]]
        self._mentions = np.arange(len(labels)) + 1 if mention_numbers is None else mention_numbers
        self._chains = np.empty(len(order), dtype=int)
        for own in map(self.of_kind, KINDS):
            self._chains[own] = np.arange(len(own)) + 1
        if chain_numbers is not None:
            self._chains = chain_numbers[firsts[order]]
        self._by_id = np.zeros((len(KINDS), self._chains.max(initial=0) + 1), dtype=int)
        self._by_id[self._kinds, self._chains] = np.arange(len(order))

    def of_kind(self, kind: str) -> np.ndarray:
        """The labels of the events, or of the entities."""
        return np.flatnonzero(self._kinds == KINDS.index(kind))

    def mention_id(self, row: int) -> str:
        """An id such as "m7"."""
        return f"m{self._mentions.item(row)}"

    def chain_id(self, label: int) -> str:
        """An id such as "ev12"."""
        return f"{_PREFIXES[self._kinds.item(label)]}{self._chains.item(label)}"

    def row_of(self, mention: str) -> int:
        """The inverse of `mention_id`."""
        return int(np.searchsorted(self._mentions, int(mention[1:])))

    def label_of(self, chain: str) -> int:
        """The inverse of `chain_id`."""
        return self._by_id.item(_PREFIXES.index(chain[:2]), int(chain[2:]))
