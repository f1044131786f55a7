"""An index's documents, and all that comes and goes with one."""

import json
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from graphcoref.collection.identity import content_key, text_key
from graphcoref.collection.index.database import get_setting, set_setting
from graphcoref.collection.store import DocumentStore
from graphcoref.data import Document
from graphcoref.data.records import plain
from graphcoref.findings.stories import Usage, terms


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


def count(database: sqlite3.Connection) -> int:
    """How many documents there are."""
    return database.execute("SELECT count(*) FROM documents").fetchone()[0]


def ids(database: sqlite3.Connection) -> list[str]:
    """The documents' ids, in the order in which they were given."""
    rows = database.execute("SELECT id FROM documents ORDER BY place")
    return [json.loads(name) for (name,) in rows]


def entries(database: sqlite3.Connection, ranks: Iterable[int] | None = None) -> list[Entry]:
    """The documents with these ranks, or all, in the order of their mentions."""
    if ranks is None:
        return _select(database, "ORDER BY rank")
    return [each for rank in sorted(ranks) for each in _select(database, "WHERE rank = ?", rank)]


def entry_of(database: sqlite3.Connection, name: str) -> Entry | None:
    """The document with an id."""
    return next(iter(_select(database, "WHERE id = ?", json.dumps(name))), None)


def ids_of(database: sqlite3.Connection, key: str) -> list[str]:
    """The documents that share a reading."""
    return [entry.id for entry in _select(database, "WHERE key = ? ORDER BY rank", key)]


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


def insert(database: sqlite3.Connection, keyed: Sequence[tuple[str, Document]]) -> list[Entry]:
    """Lists documents that are in the store. Their mentions' rows follow the order of the keys."""
    rank, mention = get_setting(database, "next", [0, 1])
    new = {}
    for key, document in sorted(keyed, key=lambda item: item[0]):
        new[document.id] = Entry(rank, document.id, key, text_key(document.text), mention)
        rank, mention = rank + 1, mention + _mentions(database, key)
    database.executemany(
        "INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?, ?)",
        ((*new[each.id]._replace(id=json.dumps(each.id)), record_of(each)) for _, each in keyed),
    )
    set_setting(database, "next", [rank, mention])
    count_terms(database, (document for _, document in keyed), 1)
    return list(new.values())


def delete(database: sqlite3.Connection, names: Iterable[str]) -> set[str]:
    """Drops documents, and returns their readings' keys. Their chains live on in the others."""
    unwanted = [entry for name in names if (entry := entry_of(database, name))]
    count_terms(database, (bare(database, entry) for entry in unwanted), -1)
    for rank, name, key, _, first in unwanted:
        for table in ("documents", "linkings", "postings", "stories"):
            database.execute(f"DELETE FROM {table} WHERE rank = ?", [rank])
        numbers = [first, first + _mentions(database, key) - 1]
        database.execute("DELETE FROM mentions WHERE number BETWEEN ? AND ?", numbers)
        database.execute("DELETE FROM worded WHERE mention BETWEEN ? AND ?", numbers)
        database.execute("DELETE FROM origins WHERE id = ?", [json.dumps(name)])
    return {entry.key for entry in unwanted}


def sweep(database: sqlite3.Connection, freed: Iterable[str] = ()) -> None:
    """Drops the readings that no document uses: `freed` ones, and those of an unfinished `add`."""
    unused = "DELETE FROM readings WHERE key NOT IN (SELECT key FROM documents) AND"
    database.executemany(f"{unused} key = ?", ([key] for key in freed))
    database.execute(f"{unused} rowid > ?", [get_setting(database, "swept", 0)])
    (last,) = database.execute("SELECT max(rowid) FROM readings").fetchone()
    set_setting(database, "swept", last or 0)


def count_terms(database: sqlite3.Connection, documents: Iterable[Document], step: int) -> None:
    """Counts the documents in (1) or out (-1) of their terms' spread."""
    spread = Counter(term for document in documents for term in set(terms(document.text)))
    database.executemany(
        """INSERT INTO spread VALUES (?, ?)
        ON CONFLICT (term) DO UPDATE SET count = count + excluded.count""",
        ((term, step * spread[term]) for term in sorted(spread)),
    )
    database.executemany("DELETE FROM spread WHERE term = ? AND count <= 0", zip(spread))


def usage(database: sqlite3.Connection) -> Usage:
    """How widely the index's documents use each term."""
    query = "SELECT total(count) FROM spread WHERE term = ?"
    return Usage(count(database), lambda term: database.execute(query, [term]).fetchone()[0])


def _mentions(database: sqlite3.Connection, key: str) -> int:
    return len(DocumentStore(database).outline(key)["kind"])


def _select(database: sqlite3.Connection, clause: str, *values: int | str) -> list[Entry]:
    rows = database.execute(f"SELECT {', '.join(Entry._fields)} FROM documents {clause}", values)
    return [Entry(rank, json.loads(name), *rest) for rank, name, *rest in rows]
