"""An index's documents and chains, between their tables and the arrays that linking works on."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from safetensors.numpy import load

from graphcoref.collection.identity import content_key, text_key
from graphcoref.collection.index.database import get_setting, set_setting
from graphcoref.collection.index.numbering import renumber
from graphcoref.collection.outline import Outline
from graphcoref.collection.store import DocumentStore, pack
from graphcoref.data import KINDS, Document
from graphcoref.data.records import plain
from graphcoref.model.outcome import Linking


class Entry(NamedTuple):
    """A row of the documents table, without the text."""

    rank: int
    id: str
    key: str
    text_key: str
    first_mention: int


def record_of(document: Document) -> str:
    """What is stored of a document besides its id and its reading."""
    meta = plain(document.meta, document.source or f'document "{document.id}"')
    return json.dumps({"text": document.text, "date": document.date, "meta": meta})


def is_dated(database: sqlite3.Connection) -> bool:
    """Whether the index's model reads articles' dates and titles."""
    return get_setting(database, "dated", False)


def key_function(database: sqlite3.Connection) -> Callable[[Document], str]:
    """What gives the key of a document's reading in this index."""
    return partial(content_key, dated=is_dated(database))


def next_rank(database: sqlite3.Connection) -> int:
    """The rank of the next document. None is given out twice."""
    return get_setting(database, "next", [0, 1])[0]


def entries(database: sqlite3.Connection) -> list[Entry]:
    """The documents, in the order of their mentions."""
    rows = database.execute(f"SELECT {', '.join(Entry._fields)} FROM documents ORDER BY rank")
    return [Entry(rank, json.loads(name), *rest) for rank, name, *rest in rows]


def stored_record(database: sqlite3.Connection, name: str) -> dict[str, Any]:
    """What `record_of` made of the document with an id."""
    query = "SELECT record FROM documents WHERE id = ?"
    (record,) = database.execute(query, [json.dumps(name)]).fetchone()
    return json.loads(record)


def bare(database: sqlite3.Connection, entry: Entry) -> Document:
    """The document's text, date and meta."""
    return Document(entry.id, **stored_record(database, entry.id))


def fetch(database: sqlite3.Connection, entry: Entry) -> Document:
    """The whole document, parsed and with its mentions."""
    return DocumentStore(database).document(entry.key, bare(database, entry))


def insert(database: sqlite3.Connection, keyed: Sequence[tuple[str, Document]]) -> None:
    """Lists documents that are in the store. Their mentions' rows follow the order of the keys."""
    rank, mention = get_setting(database, "next", [0, 1])
    rows = {}
    for key, document in sorted(keyed, key=lambda item: item[0]):
        rows[document.id] = (rank, json.dumps(document.id), key, text_key(document.text), mention)
        rank, mention = rank + 1, mention + len(DocumentStore(database).outline(key)["kind"])
    database.executemany(
        "INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?, ?)",
        ((*rows[document.id], record_of(document)) for _, document in keyed),
    )
    set_setting(database, "next", [rank, mention])


def delete(database: sqlite3.Connection, ids: Iterable[str]) -> None:
    """Drops documents. Their chains live on in the other documents."""
    database.executemany("DELETE FROM documents WHERE id = ?", ([json.dumps(i)] for i in ids))
    database.execute("DELETE FROM linkings WHERE rank NOT IN (SELECT rank FROM documents)")
    database.execute("DELETE FROM origins WHERE id NOT IN (SELECT id FROM documents)")


def sweep(database: sqlite3.Connection) -> None:
    """Drops the readings that no document uses: removed ones, or those of an unfinished `add`."""
    unused = "SELECT key FROM readings EXCEPT SELECT key FROM documents"
    database.execute(f"DELETE FROM readings WHERE key IN ({unused})")


class Contents:
    """All listed documents, and the chains of the first `stored`, which have been linked."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self.database, self.entries = database, entries(database)
        self.outline = outline = Outline(
            DocumentStore(database), [entry.key for entry in self.entries]
        )
        shifts = np.array([e.first_mention for e in self.entries], int) - outline.firsts[:-1]
        # The number in each mention's id. Unlike its row, it outlasts the removal of others.
        self.numbers = np.arange(len(outline)) + shifts[outline["document"]]

        self._packed = dict(database.execute("SELECT rank, arrays FROM linkings ORDER BY rank"))
        self.stored = len(self._packed)
        parts, none = list(map(load, self._packed.values())), Linking.empty()
        self.codes, confidence, links, scores = (
            np.concatenate([empty, *(part[name] for part in parts)])
            for name, empty in vars(none).items()
        )
        alive = np.isin(links, self.numbers).all(axis=1)
        pairs = np.searchsorted(self.numbers, links[alive])
        labels = np.unique(self.codes, return_inverse=True)[1]
        self.linking = Linking(labels, confidence, pairs, scores[alive])

    def save(self, linking: Linking) -> int:
        """Stores the chains of all documents, and returns how many ids were lost in merges."""
        database, outline = self.database, self.outline
        issued = get_setting(database, "issued", [0] * len(KINDS))
        codes, merges, issued = renumber(self.codes, linking.labels, outline["kind"], issued)
        set_setting(database, "issued", issued)
        database.executemany("INSERT INTO merges VALUES (?, ?)", merges)

        # A link is stored with the later of its two documents.
        inside = np.flatnonzero(np.equal(*codes[linking.pairs].T))
        owners = outline["document"][linking.pairs[inside].max(axis=1)]
        order = owners.argsort(kind="stable")
        cuts = np.searchsorted(owners[order], np.arange(len(self.entries) + 1))
        for number, entry in enumerate(self.entries):
            rows = slice(*outline.firsts[number : number + 2])
            links = inside[order[cuts[number] : cuts[number + 1]]]
            pairs = self.numbers[linking.pairs[links]]
            own = Linking(codes[rows], linking.confidence[rows], pairs, linking.scores[links])
            if (packed := pack(vars(own))) != self._packed.get(entry.rank):
                database.execute("REPLACE INTO linkings VALUES (?, ?)", [entry.rank, packed])
        return len(merges)
