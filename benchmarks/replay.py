"""Large indexes at little cost: each article is read once, and its varied copies get its rows."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load

from graphcoref.collection.backends import LocalBackend
from graphcoref.collection.blocks import sketch
from graphcoref.collection.index import contents, stories
from graphcoref.collection.index.chains import StoredChains
from graphcoref.collection.index.database import reading, transaction, writing
from graphcoref.collection.outline import Outline
from graphcoref.collection.store import DocumentStore, Reading, pack
from graphcoref.collection.tasks import Block, Tools, link_block, read_chunk
from graphcoref.data import Document
from graphcoref.model.outcome import Linking


def article(document: Document) -> str:
    """What a document with the id "COPY/ARTICLE" is a copy of."""
    return document.id.partition("/")[2]


class Replaying(LocalBackend):
    """Links as usual. A copy has its own text and terms, and its original's parse and mentions."""

    def __init__(self, readings: dict[str, Reading]) -> None:
        self.readings, self.linked = readings, 0  # mentions

    def map(self, task: Callable[..., Any], tools: Tools, items: Iterable[Any]) -> Iterator[Any]:
        return super().map(self._read if task is read_chunk else self._link, tools, items)

    def _link(self, tools: Tools, block: Block) -> Linking:
        self.linked += len(block.table)
        return link_block(tools, block)

    def _read(self, tools: Tools, documents: Sequence[Document]) -> Iterator[Reading]:
        terms = tools.model.terms(documents)
        for row, document in enumerate(documents):
            own, original = terms[[row]], self.readings[article(document)]
            cells = {"weights": own.data, "buckets": own.indices, "shape": np.array(own.shape)}
            outline = load(original.outline) | {"sketch": sketch(own)}
            yield original._replace(outline=pack(outline), terms=pack(cells))


def tile(source: Path, folder: Path, copies: Sequence[Sequence[Document]]) -> None:
    """An index, fit only for export, in which each copy of another has chains and stories alike."""
    with reading(source) as database:
        entries = contents.entries(database)
        held = _chains(database)
        found = stories.story_numbers(database)
        query = "SELECT outline, document, '', '', '' FROM readings WHERE key = ?"
        readings = [Reading(*database.execute(query, [each.key]).fetchone()) for each in entries]
    rows = {entry.id.partition("/")[2]: row for row, entry in enumerate(entries)}
    keyed = [
        (f"{number:04}/{rows[article(document)]:04}", document)
        for number, copy in enumerate(copies)
        for document in copy
    ]
    shifts, own = np.arange(len(copies)), held.linking
    linking = Linking(
        np.add.outer(shifts * (own.labels.max() + 1), own.labels).ravel(),
        np.tile(own.confidence, len(copies)),
        np.add.outer(shifts * len(own.labels), own.pairs).reshape(-1, 2),
        np.tile(own.scores, len(copies)),
    )
    numbers = np.add.outer(shifts * found.issued, [story for _, story in found.by_rank]).ravel()
    with writing(folder, create=True) as database:
        DocumentStore(database).put({key: readings[rows[article(each)]] for key, each in keyed})
        with transaction(database):
            contents.insert(database, keyed)
            _chains(database).save(linking)
            stories.save_stories(database, found._replace(by_rank=[*enumerate(numbers.tolist())]))


def _chains(database: sqlite3.Connection) -> StoredChains:
    entries = contents.entries(database)
    outline = Outline(DocumentStore(database), [entry.key for entry in entries])
    return StoredChains(database, entries, outline)
