"""Changes an index's chains. Unlike reading them, this needs torch."""

import sqlite3
from collections.abc import Sequence

import numpy as np

from graphcoref.collection.catalog import MentionCatalog
from graphcoref.collection.constraints import CollectionConstraints, collection_constraints
from graphcoref.collection.index import contents, matching, neighbours, reach, stories
from graphcoref.collection.index.additions import record_addition
from graphcoref.collection.index.chains import StoredChains
from graphcoref.collection.index.contents import Entry
from graphcoref.collection.index.corrections import update_corrections
from graphcoref.collection.index.database import transaction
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
    keyed = [(key_of(document), document) for document in compared.new]
    # Readings are saved as they come, so a command that is repeated carries on.
    linker.read(dict(keyed), DocumentStore(database))
    with transaction(database):
        freed = contents.delete(database, replaced)
        if keyed:
            record_addition(database)
        new = contents.insert(database, keyed)
        matching.save_origins(database, compared.origins)
        corrections, corrected = update_corrections(database, corrections, removed=replaced)
        merged = _link(database, new, linker, corrections, corrected) if new or corrected else 0
        contents.sweep(database, freed)
    return compared, merged


def correct_chains(
    database: sqlite3.Connection, corrections: Corrections, *, overrule: bool
) -> None:
    """Joins and cuts the stored chains, with no model."""
    with transaction(database):
        held, _ = load_chains(database, contents.entries(database))
        in_force, _ = update_corrections(database, corrections, overrule=overrule)
        database.execute("DELETE FROM worded")
        held.save(Partition.obeying(held.linking, constrain(held, in_force)).linking)


def load_chains(
    database: sqlite3.Connection, entries: Sequence[Entry]
) -> tuple[StoredChains, MentionCatalog]:
    """The chains of some documents, and what linking needs of their mentions."""
    catalog = MentionCatalog(DocumentStore(database), [entry.key for entry in entries])
    return StoredChains(database, entries, catalog), catalog


def constrain(held: StoredChains, corrections: Corrections) -> CollectionConstraints:
    """The corrections, and the copies among the new documents. It notes what the rules match."""
    constraints = collection_constraints(
        held.outline,
        corrections,
        ids=[entry.id for entry in held.entries],
        texts=[entry.text_key for entry in held.entries],
        fetch=lambda number: contents.fetch(held.database, held.entries[number]),
        dated=contents.is_dated(held.database),
        stored=held.stored,
    )
    held.save_wordings(constraints.worded)
    return constraints


def _link(
    database: sqlite3.Connection,
    new: Sequence[Entry],
    linker: CollectionLinker,
    corrections: Corrections,
    corrected: bool,
) -> int:
    """Links the new documents with those within reach, and returns how many ids were lost."""
    closest, nearby = reach.surroundings(database, new)
    if closest is None or corrected:  # a new correction may cut any chain
        entries = contents.entries(database)
        database.execute("DELETE FROM worded")
    else:
        nearby.update(entry.rank for entry in new)
        nearby.update(reach.namesakes(database, new), reach.copies(database, new))
        nearby.update(reach.corrected(database, corrections, closest))
        entries = contents.entries(database, nearby)

    held, catalog = load_chains(database, entries)
    relinked = weights = None
    if closest is not None:
        relinked = np.flatnonzero([entry.rank in closest for entry in entries])
        weights = held.weights(relinked)
    linking = linker.link(
        catalog,
        constrain(held, corrections),
        held.linking,
        stored=held.stored,
        neighbours=relinked,
        weights=weights,
    )
    numbering = held.save(linking, weights)
    held.enter(numbering.codes, catalog.names(), first=len(held.codes))
    neighbours.post(database, new)
    if new:
        stories.place(database, new, closest)
    return len(numbering.merges)
