"""An index's chains, between their tables and the arrays that linking works on."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from safetensors.numpy import load

from graphcoref.collection.index.contents import Entry
from graphcoref.collection.index.database import get_setting, has_lookups, set_setting
from graphcoref.collection.index.numbering import Numbering, chain_code, chain_id, renumber
from graphcoref.collection.outline import Outline
from graphcoref.collection.store import pack
from graphcoref.data import KINDS
from graphcoref.model.outcome import Linking


class StoredChains:
    """The chains of some documents, or of all. The first `stored` of these have been linked.

    A document's row in `linkings` has its mentions' chain codes and confidence, and their links to
    earlier mentions, by number.
    """

    def __init__(
        self, database: sqlite3.Connection, entries: Sequence[Entry], outline: Outline
    ) -> None:
        self.database, self.entries, self.outline = database, entries, outline
        shifts = np.array([entry.first_mention for entry in entries], int) - outline.firsts[:-1]
        # The number in each mention's id. Unlike its row, it outlasts the removal of others.
        self.numbers = np.arange(len(outline)) + shifts[outline["document"]]

        parts = [part for entry in entries if (part := _linking(database, entry.rank))]
        self.stored = len(parts)
        self.codes, confidence, links, scores = (
            np.concatenate([empty, *(getattr(part, name) for part in parts)])
            for name, empty in vars(Linking.empty()).items()
        )
        inside = np.isin(links, self.numbers).all(axis=1)
        self._outward = links[~inside], scores[~inside]
        pairs, scores = np.searchsorted(self.numbers, links[inside]), scores[inside]
        # One end may have left the chain while the other was not loaded.
        alive = np.equal(*self.codes[pairs].T)
        labels = np.unique(self.codes, return_inverse=True)[1]
        self.linking = Linking(labels, confidence, pairs[alive], scores[alive])

    def weights(self, relinked: np.ndarray) -> np.ndarray:
        """How many of the index's mentions each row (mentions,) stands for.

        Those that were not loaded go with their chain's rows outside the `relinked` documents,
        which never leave it; or else with all of its rows alike.
        """
        query = """SELECT chain, sum(count) FROM uses WHERE chain IN
            (SELECT chain FROM mentions WHERE number >= ? AND number < ?) GROUP BY chain"""
        sizes: dict[int, int] = {}
        for entry, size in zip(self.entries, self.outline.sizes.tolist(), strict=True):
            first = entry.first_mention
            sizes.update(self.database.execute(query, [first, first + size]))
        labels, weights = self.linking.labels, np.ones(len(self.outline))
        unseen = np.array([sizes[code] for code in sorted(sizes)], int) - np.bincount(labels)
        firm = ~np.isin(self.outline["document"][: len(labels)], relinked)
        firm |= np.bincount(labels, firm)[labels] == 0
        weights[: len(labels)] += firm * (unseen / np.bincount(labels, firm))[labels]
        return weights

    def save(self, linking: Linking, weights: np.ndarray | None = None) -> Numbering:
        """Stores the chains of these documents. Mentions elsewhere follow their chain's id."""
        database, kinds = self.database, self.outline["kind"]
        issued = get_setting(database, "issued", [0] * len(KINDS))
        numbering = renumber(self.codes, linking.labels, kinds, issued, weights)
        set_setting(database, "issued", numbering.issued)
        self._save_linkings(replace(linking, labels=numbering.codes))
        moved = np.flatnonzero(numbering.codes[: len(self.codes)] != self.codes)
        rows = np.column_stack([numbering.codes[moved], self.numbers[moved]])
        database.executemany("UPDATE mentions SET chain = ? WHERE number = ?", rows.tolist())
        _merge(database, dict(numbering.merges))
        return numbering

    def enter(self, codes: np.ndarray, names: np.ndarray, *, first: int) -> None:
        """Lets later additions find the rows from `first` on, by their chains and names."""
        ranks = np.array([entry.rank for entry in self.entries], int)[self.outline["document"]]
        rows = np.column_stack([self.numbers, ranks, codes, names])[first:]
        insertion = "INSERT INTO mentions VALUES (?, ?, ?, ?)"
        self.database.executemany(insertion, map(np.ndarray.tolist, rows))

    def save_wordings(self, worded: Mapping[str, np.ndarray]) -> None:
        """Notes which rows the names of rules speak of."""
        rows = (
            (number, json.dumps(name))
            for name, own in worded.items()
            for number in self.numbers[own].tolist()
        )
        self.database.executemany("INSERT OR IGNORE INTO worded VALUES (?, ?)", rows)

    def _save_linkings(self, linking: Linking) -> None:
        inside = np.equal(*linking.labels[linking.pairs].T)
        links = np.vstack([self.numbers[linking.pairs[inside]], self._outward[0]])
        scores = np.append(linking.scores[inside], self._outward[1])
        # A link is stored with the later of its two documents.
        owners = self.outline["document"][np.searchsorted(self.numbers, links.max(axis=1))]
        order = np.lexsort([*links.T, owners])
        cuts = np.searchsorted(owners[order], np.arange(len(self.entries) + 1))
        for number, entry in enumerate(self.entries):
            rows = slice(*self.outline.firsts[number : number + 2])
            own = order[cuts[number] : cuts[number + 1]]
            part = Linking(linking.labels[rows], linking.confidence[rows], links[own], scores[own])
            _put(self.database, entry.rank, part)


def present_chain(database: sqlite3.Connection, name: str) -> str | None:
    """What became of an id; None if no chain has it."""
    if (code := chain_code(name)) is None:
        return None
    while row := database.execute("SELECT kept FROM merges WHERE lost = ?", [code]).fetchone():
        (code,) = row
    if has_lookups(database):
        alive = database.execute("SELECT 1 FROM mentions WHERE chain = ?", [code]).fetchone()
    else:
        linkings = database.execute("SELECT arrays FROM linkings")
        alive = any(code in load(arrays)["labels"] for (arrays,) in linkings)
    return chain_id(code) if alive else None


def _merge(database: sqlite3.Connection, heirs: Mapping[int, int]) -> None:
    """Notes the lost codes, and replaces them in the documents that still have them."""
    database.executemany("INSERT INTO merges VALUES (?, ?)", heirs.items())
    query = "SELECT rank FROM mentions WHERE chain = ?"
    for rank in {rank for lost in heirs for (rank,) in database.execute(query, [lost])}:
        own = _linking(database, rank)
        assert own is not None
        codes = np.array([heirs.get(code, code) for code in own.labels.tolist()])
        _put(database, rank, replace(own, labels=codes))
    for lost, kept in heirs.items():
        database.execute("UPDATE mentions SET chain = ? WHERE chain = ?", [kept, lost])


def _linking(database: sqlite3.Connection, rank: int) -> Linking | None:
    row = database.execute("SELECT arrays FROM linkings WHERE rank = ?", [rank]).fetchone()
    return row and Linking(**load(row[0]))


def _put(database: sqlite3.Connection, rank: int, linking: Linking) -> None:
    database.execute(
        """INSERT INTO linkings VALUES (?, ?) ON CONFLICT (rank)
        DO UPDATE SET arrays = excluded.arrays WHERE arrays != excluded.arrays""",
        [rank, pack(vars(linking))],
    )
