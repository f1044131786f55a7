"""A whole collection at a glance: a few numbers for each mention, and the rest on demand."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from graphcoref.collection.blocks import SKETCH_WIDTH
from graphcoref.collection.store import ARTICLE_OUTLINE, OUTLINE, DocumentStore
from graphcoref.graphs.dependency.graph import TAGS
from graphcoref.graphs.table import MentionTable


class MentionCatalog:
    """Documents in a store. They are numbered as their keys are, and mentions run on in rows."""

    def __init__(self, store: DocumentStore, keys: Sequence[str]) -> None:
        self.store, self.keys = store, keys
        outlines = [store.outline(key) for key in keys]

        def stacked(name: str, empty: np.ndarray) -> np.ndarray:
            return np.concatenate([empty, *(each[name] for each in outlines if name in each)])

        self.sizes = np.array([len(outline["kind"]) for outline in outlines], dtype=int)
        self.firsts = np.append(0, self.sizes.cumsum())  # each document's first row, then the end
        self.columns = {name: stacked(name, np.empty(0, dtype=int)) for name in OUTLINE}
        self.two_passes = any("representative" in outline for outline in outlines)
        if self.two_passes:
            self.columns |= {name: stacked(name, np.empty(0, bool)) for name in ARTICLE_OUTLINE}
        else:
            self.columns["representative"] = self["pronoun"] == 0
            self.columns["named"] = self["tag"] == TAGS.index("PROPN")
        self.columns["document"] = np.repeat(np.arange(len(keys)), self.sizes)
        self.sketches = stacked("sketch", np.empty((0, SKETCH_WIDTH), dtype=np.float32))
        self.arguments = stacked("arguments", np.empty((0, 3), dtype=int))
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

    def table(self, rows: np.ndarray, documents: np.ndarray) -> MentionTable:
        """The full table of some rows. `documents` includes theirs, and both are ascending."""
        parts, terms = [], []
        shares = np.split(rows, np.searchsorted(rows, self.firsts[documents[1:]]))
        for document, share in zip(documents, shares, strict=True):
            columns, own_terms = self.store.rows(self.keys[document])
            terms.append(own_terms)
            if len(share):
                own = share - self.firsts[document]
                parts.append({name: column[own] for name, column in columns.items()})
        columns = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
        columns["document"] = np.searchsorted(documents, self["document"][rows])
        arguments = self.arguments_of(documents)
        arguments = arguments[np.isin(arguments[:, :2], rows).all(axis=1)]
        arguments[:, :2] = np.searchsorted(rows, arguments[:, :2])
        return MentionTable(columns, arguments, sparse.vstack(terms, format="csr"))


def _ranges(firsts: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    lengths = firsts[chosen + 1] - firsts[chosen]
    return np.arange(lengths.sum()) + (firsts[chosen] - lengths.cumsum() + lengths).repeat(lengths)
