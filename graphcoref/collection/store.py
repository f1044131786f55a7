"""What reading made of each document, kept in SQLite so that memory need not hold it."""

import json
import sqlite3
import sys
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from safetensors.numpy import load, save
from scipy import sparse

from graphcoref.data import Document, MentionSpan, Parse
from graphcoref.errors import OutputError

Arrays = dict[str, np.ndarray]

# The large parts come last, because SQLite reaches a column by walking over those before it.
SCHEMA = """CREATE TABLE readings (
    key TEXT PRIMARY KEY, outline BLOB, document BLOB, terms BLOB, integers BLOB, floats BLOB
)"""
# The columns that stay in memory for all mentions.
OUTLINE = ("kind", "tag", "pronoun", "lemma")
ARTICLE_OUTLINE = ("representative", "named", "text")  # and these, after a first pass


class Reading(NamedTuple):
    """One document, packed. No part of it is a pickle, so unpacking runs no code."""

    outline: bytes
    document: bytes
    terms: bytes
    integers: bytes
    floats: bytes


class DocumentStore:
    """Readings by the key of their document's content."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database

    @staticmethod
    @contextmanager
    def temporary() -> Iterator["DocumentStore"]:
        """A store that moves from memory to a file as it grows. The file dies with the process."""
        try:
            with closing(sqlite3.connect("", isolation_level=None)) as database:
                for setting in ("page_size = 32768", "cache_size = -131072", "journal_mode = OFF"):
                    database.execute(f"PRAGMA {setting}")
                database.execute(SCHEMA)
                yield DocumentStore(database)
        except sqlite3.OperationalError as error:
            raise OutputError(
                f"cannot keep the documents' rows in a temporary file ({error}). Set TMPDIR to a "
                "folder with about 0.7 MB free for each article."
            ) from error

    def __contains__(self, key: str) -> bool:
        return bool(self.database.execute("SELECT 1 FROM readings WHERE key = ?", [key]).fetchone())

    def put(self, readings: dict[str, Reading]) -> None:
        """Stores all of the readings, or none."""
        self.database.execute("BEGIN")
        with self.database:
            rows = [(key, *reading) for key, reading in readings.items()]
            self.database.executemany("INSERT INTO readings VALUES (?, ?, ?, ?, ?, ?)", rows)

    def outline(self, key: str) -> Arrays:
        """The OUTLINE columns, the `arguments` and the document's `sketch`."""
        return load(*self._get(key, "outline"))

    def document(self, key: str, bare: Document) -> Document:
        """The document with its tokens, parse and mentions filled in."""
        sentences, parse, mentions = json.loads(zlib.decompress(self._get(key, "document")[0]))
        heads = tuple(map(_shared, parse.pop("heads")))
        return replace(
            bare,
            sentences=tuple(tuple(map(_shared, map(tuple, tokens))) for tokens in sentences),
            parse=Parse(heads=heads, **{n: tuple(map(sys.intern, c)) for n, c in parse.items()}),
            mentions=tuple(
                MentionSpan(
                    _shared(start),
                    _shared(end),
                    sys.intern(kind),
                    label and sys.intern(label),
                    tuple(map(tuple, spans)),
                    *map(sys.intern, status),
                )
                for start, end, kind, label, spans, *status in mentions
            ),
        )

    def rows(self, key: str) -> tuple[Arrays, sparse.csr_array]:
        """The columns of the document's mentions, and its row of terms."""
        integers, floats = self._get(key, "integers, floats")
        return load(zlib.decompress(integers)) | load(floats), self.terms(key)

    def terms(self, key: str) -> sparse.csr_array:
        """The document's row of terms."""
        terms = load(*self._get(key, "terms"))
        cells = (terms["weights"], terms["buckets"], [0, len(terms["weights"])])
        return sparse.csr_array(cells, shape=tuple(terms["shape"]))

    def _get(self, key: str, parts: str) -> tuple[bytes, ...]:
        row = self.database.execute(f"SELECT {parts} FROM readings WHERE key = ?", [key]).fetchone()
        if row is None:
            raise sqlite3.DatabaseError("a document's rows are missing")
        return row


def pack(arrays: Arrays) -> bytes:
    """Arrays as bytes, in the safetensors format."""
    return save({name: np.ascontiguousarray(array) for name, array in arrays.items()})


def pack_document(document: Document) -> bytes:
    """The tokens, parse and mentions. A mention's status is left out where it has none."""
    assert document.parse is not None and document.mentions is not None
    mentions = [
        (m.start, m.end, m.kind, m.type, m.spans, *filter(None, [m.status]))
        for m in document.mentions
    ]
    return squeeze(json.dumps([document.sentences, vars(document.parse), mentions]).encode())


def squeeze(content: bytes) -> bytes:
    """Compresses quickly."""
    return zlib.compress(content, level=1)


@lru_cache(maxsize=1 << 17)
def _shared(value: Any) -> Any:
    """One object for equal offsets: a token then costs a pointer, a fifteenth of its own tuple."""
    return value
