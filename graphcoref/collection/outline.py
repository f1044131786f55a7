"""Where each stored document's mentions lie among the rows of a collection."""

from collections.abc import Sequence

import numpy as np

from graphcoref.collection.store import OUTLINE, Arrays, DocumentStore


class Outline:
    """Documents in a store. They are numbered as their keys are, and mentions run on in rows."""

    def __init__(self, store: DocumentStore, keys: Sequence[str]) -> None:
        self.store, self.keys = store, keys
        self._gather([store.outline(key) for key in keys])

    def _gather(self, outlines: Sequence[Arrays]) -> None:
        self.sizes = np.array([len(outline["kind"]) for outline in outlines], dtype=int)
        self.firsts = np.append(0, self.sizes.cumsum())  # each document's first row, then the end
        self.columns = {name: stacked(outlines, name, np.empty(0, dtype=int)) for name in OUTLINE}
        self.columns["document"] = np.repeat(np.arange(len(outlines)), self.sizes)
        self.arguments = stacked(outlines, "arguments", np.empty((0, 3), dtype=int))
        counts = np.array([len(outline["arguments"]) for outline in outlines], dtype=int)
        self.arguments[:, :2] += self.firsts[:-1].repeat(counts)[:, None]
        self._first_arguments = np.append(0, counts.cumsum())

    def __len__(self) -> int:
        return int(self.firsts[-1])

    def __getitem__(self, name: str) -> np.ndarray:
        return self.columns[name]

    def rows_of(self, documents: np.ndarray) -> np.ndarray:
        """The rows of some documents' mentions."""
        return _ranges(self.firsts, documents)

    def arguments_of(self, documents: np.ndarray) -> np.ndarray:
        """The argument rows (arguments, 3) of some documents."""
        return self.arguments[_ranges(self._first_arguments, documents)]


def stacked(outlines: Sequence[Arrays], name: str, empty: np.ndarray) -> np.ndarray:
    """One array of all the outlines that have it, with the type and width of `empty`."""
    return np.concatenate([empty, *(each[name] for each in outlines if name in each)])


def _ranges(firsts: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    lengths = firsts[chosen + 1] - firsts[chosen]
    return np.arange(lengths.sum()) + (firsts[chosen] - lengths.cumsum() + lengths).repeat(lengths)
