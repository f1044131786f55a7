"""All that an index holds: as a result in memory, or as one that is streamed to a file."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from graphcoref import files
from graphcoref.collection.index import contents
from graphcoref.collection.index.chains import StoredChains
from graphcoref.collection.index.corrections import stored_corrections
from graphcoref.collection.index.database import get_setting, reading
from graphcoref.collection.index.shelves import file_shelves
from graphcoref.collection.index.stories import story_numbers
from graphcoref.collection.outline import Outline
from graphcoref.collection.store import DocumentStore
from graphcoref.collection.wordings import chosen_names
from graphcoref.data import KINDS, Document, Result
from graphcoref.findings.parts import Linked, Parts, Shelf
from graphcoref.findings.streaming import Fetched, StreamedResult
from graphcoref.formats.writers.csv import csv_parts
from graphcoref.formats.writers.json import write_json

STREAMED = (".json", ".csv")


def save(folder: Path, path: str | Path, table: str | None) -> None:
    """Writes JSON or one of the CSV tables, part by part."""
    with streamed(folder) as result:
        is_csv = Path(path).suffix.lower() == ".csv"
        parts = csv_parts(result, table=table or "mentions") if is_csv else write_json(result)
        files.write_text(path, parts)


@contextmanager
def streamed(folder: Path) -> Iterator[Result]:
    """The index's result, for as long as the block lasts. Its parts lie in a temporary file."""
    with file_shelves() as shelf:
        with reading(folder) as database:
            found = linked(database, shelf())
        yield StreamedResult(Parts(found, shelf))


def linked(database: sqlite3.Connection, shelf: Shelf) -> Linked:
    """What the result is made from, with the documents on a shelf."""
    entries = contents.entries(database)
    outline = Outline(DocumentStore(database), [entry.key for entry in entries])
    held = StoredChains(database, entries, outline)
    for number, entry in enumerate(entries):
        shelf[number] = contents.fetch(database, entry)
    documents = Fetched[Document](range(len(entries)), shelf.__getitem__)
    return Linked(
        documents,
        outline.arguments,
        held.linking,
        order=contents.ids(database),
        model=get_setting(database, "model", {}).get("name", ""),
        mention_numbers=held.numbers,
        chain_numbers=held.codes // len(KINDS),
        story_numbers=np.array([n for _, n in story_numbers(database).by_rank], dtype=int),
        names=chosen_names(documents, held.linking.labels, stored_corrections(database)),
    )
