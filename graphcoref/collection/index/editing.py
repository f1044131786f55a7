"""Changes an index's chains. Unlike reading them, this needs torch."""

import sqlite3
from collections.abc import Sequence

from graphcoref.collection.catalog import MentionCatalog
from graphcoref.collection.constraints import CollectionConstraints, collection_constraints
from graphcoref.collection.index import contents, matching
from graphcoref.collection.index.additions import record_addition
from graphcoref.collection.index.contents import Contents
from graphcoref.collection.index.corrections import update_corrections
from graphcoref.collection.index.database import transaction
from graphcoref.collection.index.stories import save_stories
from graphcoref.collection.linker import CollectionLinker
from graphcoref.collection.partition import Partition
from graphcoref.collection.store import DocumentStore
from graphcoref.data import Document
from graphcoref.data.corrections import Corrections


def add_documents(
    database: sqlite3.Connection,
    given: Sequence[Document],
    linker: CollectionLinker,
    corrections: Corrections,
    *,
    replacing: bool,
) -> tuple[matching.Comparison, int]:
    """Returns what was new, and how many earlier chains became part of another."""
    compared = matching.compare(database, given, replacing=replacing)
    key_of, replaced = contents.key_function(database), set(compared.replaced)
    new = [(key_of(document), document) for document in compared.new]
    # Readings are saved as they come, so a command that is repeated carries on.
    linker.read(dict(new), DocumentStore(database))
    with transaction(database):
        save_stories(database)
        contents.delete(database, replaced)
        if new:
            record_addition(database)
        contents.insert(database, new)
        matching.save_origins(database, compared)
        corrections, corrected = update_corrections(database, corrections, removed=replaced)
        merged = 0
        if new or corrected:
            held = Contents(database)
            catalog = MentionCatalog(held.outline.store, held.outline.keys)
            constraints = _constraints(held, corrections)
            merged = held.save(linker.link(catalog, constraints, held.linking, stored=held.stored))
            save_stories(database)
        contents.sweep(database)
    return compared, merged


def correct_chains(
    database: sqlite3.Connection, corrections: Corrections, *, overrule: bool
) -> None:
    """Joins and cuts the stored chains, with no model."""
    with transaction(database):
        held = Contents(database)
        in_force, _ = update_corrections(database, corrections, overrule=overrule)
        held.save(Partition.obeying(held.linking, _constraints(held, in_force)).linking)


def _constraints(held: Contents, corrections: Corrections) -> CollectionConstraints:
    """The corrections, and the copies among the new documents."""
    return collection_constraints(
        held.outline,
        corrections,
        ids=[entry.id for entry in held.entries],
        texts=[entry.text_key for entry in held.entries],
        fetch=lambda number: contents.fetch(held.database, held.entries[number]),
        dated=contents.is_dated(held.database),
        stored=held.stored,
    )
