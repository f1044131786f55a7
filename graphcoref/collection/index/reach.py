"""The few stored documents that an addition has to see, however many there are."""

import json
import sqlite3
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from graphcoref.collection.catalog import MentionCatalog
from graphcoref.collection.cross_block import REPRESENTATIVES
from graphcoref.collection.index import contents, neighbours
from graphcoref.collection.index.contents import Entry
from graphcoref.collection.store import DocumentStore
from graphcoref.data.corrections import Corrections

NEIGHBOURS = 20  # a new document is linked together with up to this many earlier ones...
NEARBY = 50  # ...and its chains may meet those of this many
NAMESAKES = 3  # as well as this many chains for each of its names, those that use it most


def surroundings(
    database: sqlite3.Connection, new: Sequence[Entry]
) -> tuple[set[int] | None, set[int]]:
    """The ranks of the neighbours, and of all that are nearby.

    The first is None if they and the new ones are half of the index: all then cost little more.
    """
    closest: set[int] = set()
    nearby: set[int] = set()
    half = contents.count(database) / 2
    if len(new) >= half:
        return None, nearby
    for ranks in neighbours.nearest(database, new):
        closest.update(ranks[:NEIGHBOURS])
        nearby.update(ranks[:NEARBY])
        if len(closest) + len(new) >= half:
            return None, nearby
    return closest, nearby


def namesakes(database: sqlite3.Connection, new: Sequence[Entry]) -> Iterator[int]:
    """The ranks of documents that can speak for the chains of the new ones' names."""
    names = MentionCatalog(DocumentStore(database), [entry.key for entry in new]).names()
    chains = "SELECT chain FROM uses WHERE name = ? AND name != 0 ORDER BY count DESC LIMIT ?"
    users = "SELECT DISTINCT rank FROM mentions WHERE chain = ? AND name = ? LIMIT ?"
    for name in np.unique(names).tolist():
        for (chain,) in database.execute(chains, [name, NAMESAKES]):
            yield from (rank for (rank,) in database.execute(users, [chain, name, REPRESENTATIVES]))


def copies(database: sqlite3.Connection, new: Sequence[Entry]) -> Iterator[int]:
    """The ranks of the first documents with the new ones' texts, one for each way to read them."""
    query = "SELECT min(rank) FROM documents WHERE text_key = ? GROUP BY key"
    for text in {entry.text_key for entry in new}:
        yield from (rank for (rank,) in database.execute(query, [text]))


def corrected(
    database: sqlite3.Connection, corrections: Corrections, relinked: Collection[int]
) -> Iterator[int]:
    """The ranks of the documents with corrected mentions, and of a witness to each rule.

    A chain that has a rule's name shows it in one document that is not `relinked`, if it has one:
    the mentions of the others may leave the chain, while those that were not loaded stay.
    """
    for name in {key.document for key in corrections.mentions}:
        query = "SELECT rank FROM documents WHERE id = ?"
        yield from (rank for (rank,) in database.execute(query, [json.dumps(name)]))
    rows = database.execute(
        "SELECT worded.name, chain, rank FROM worded CROSS JOIN mentions ON number = mention"
    )
    yield from {(name, chain): rank for name, chain, rank in rows if rank not in relinked}.values()
