"""A whole collection at a glance: a few numbers for each mention, and the rest on demand."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from graphcoref.collection.blocks import SKETCH_WIDTH
from graphcoref.collection.outline import Outline, stacked
from graphcoref.collection.store import ARTICLE_OUTLINE, Arrays
from graphcoref.graphs.dependency.graph import TAGS
from graphcoref.graphs.table import MentionTable


class MentionCatalog(Outline):
    """An outline with all that linking needs."""

    def _gather(self, outlines: Sequence[Arrays]) -> None:
        super()._gather(outlines)
        self.two_passes = any("representative" in outline for outline in outlines)
        if self.two_passes:
            empty = np.empty(0, dtype=bool)
            self.columns |= {name: stacked(outlines, name, empty) for name in ARTICLE_OUTLINE}
        else:
            self.columns["representative"] = self["pronoun"] == 0
            self.columns["named"] = self["tag"] == TAGS.index("PROPN")
        self.sketches = stacked(outlines, "sketch", np.empty((0, SKETCH_WIDTH), dtype=np.float32))

    def words(self) -> np.ndarray:
        """A hash (mentions,) of each head word or, after a first pass, whole name; by kind."""
        words = self["lemma"]
        if self.two_passes:
            words = np.where(self["named"], self["text"], words)
        return 2 * words + self["kind"]

    def names(self) -> np.ndarray:
        """Those hashes for the names that can speak for their chains, and 0 for other mentions."""
        return np.where(self["named"] & self["representative"], self.words(), 0)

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
