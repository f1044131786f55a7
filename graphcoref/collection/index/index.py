"""An index: documents and their chains in a folder, to which more can be added."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from graphcoref.collection.backends import Backend
from graphcoref.collection.index import contents, exporting
from graphcoref.collection.index.additions import added_since
from graphcoref.collection.index.chains import present_chain
from graphcoref.collection.index.changes import Changes, find_changes
from graphcoref.collection.index.corrections import update_corrections
from graphcoref.collection.index.database import has_lookups, reading, transaction, writing
from graphcoref.collection.index.naming import named_documents
from graphcoref.collection.index.stories import STORY_ID, story_numbers
from graphcoref.data import Result
from graphcoref.data.corrections import Corrections
from graphcoref.data.result import writer_for
from graphcoref.data.tables import find_table
from graphcoref.errors import InputError, OutputError
from graphcoref.findings.assembly import assemble
from graphcoref.formats.corrections import GivenCorrections, as_corrections
from graphcoref.formats.writers.csv import CSV_TABLES

if TYPE_CHECKING:  # reading an index must not wait for torch
    from graphcoref.collection.resolver import Resolver, Threshold


@dataclass(frozen=True)
class Addition:
    """What `Index.add` did."""

    added: int  # documents, with those that replaced an earlier version
    unchanged: int  # documents that were there already
    merged: int  # earlier chains that became part of another
    replaced: tuple[str, ...] = ()  # the ids of the documents whose earlier version was erased


class Index:
    """A collection that grows. New documents join its chains, whose ids stay valid.

    Each method opens the folder for itself, so there is nothing to close. Only `add` needs a
    model: the `resolver`, or else the default one.
    """

    def __init__(self, folder: str | Path, resolver: Resolver | None = None) -> None:
        self.folder = Path(folder)
        self._given = resolver

    def __repr__(self) -> str:
        return f"<Index {self.folder}>"

    @cached_property
    def resolver(self) -> Resolver:
        """The model that reads and links new documents."""
        from graphcoref.collection.index.own_model import resolver_for

        return resolver_for(self.folder, self._given)

    def model(self, name: str = "default") -> str | Path:
        """The model to load for a name: the index's own copy, if an upgrade has replaced it."""
        from graphcoref.collection.index.own_model import model_for

        return model_for(self.folder, name)

    def add(
        self,
        documents: Iterable[Any],
        *,
        threshold: Threshold = None,
        corrections: GivenCorrections | None = None,
        replace: bool = False,
        backend: Backend | None = None,
    ) -> Addition:
        """Adds all of the documents or none; the arguments are those of `Resolver.resolve`.

        A document without an id is named after its file, or else its text. A changed version
        of a stored document is refused, unless `replace` is set. Corrections are kept, and may
        be about any document of the index.
        """
        from graphcoref.collection.index.editing import add_documents
        from graphcoref.collection.index.own_model import claim

        corrections = as_corrections(corrections)
        given, linker = named_documents(documents), self.resolver.linker(threshold, backend)
        with writing(self.folder, create=True) as database:
            claim(database, self.folder, self.resolver)
            _upgrade(database)
            found, merged = add_documents(database, given, linker, corrections, replacing=replace)
        return Addition(len(found.new), len(given) - len(found.new), merged, tuple(found.replaced))

    def correct(self, corrections: GivenCorrections, *, replace: bool = False) -> None:
        """Joins, splits and renames chains, and keeps the corrections for later additions.

        A rule that says the opposite of an earlier one is refused, unless `replace` is set.
        """
        from graphcoref.collection.index.editing import correct_chains

        corrections = as_corrections(corrections)
        with writing(self.folder) as database:
            _upgrade(database)
            correct_chains(database, corrections, overrule=replace)

    def remove(self, ids: str | Iterable[str]) -> None:
        """Removes documents and their corrections. All other mentions keep their chains."""
        unwanted = {ids} if isinstance(ids, str) else set(ids)
        with writing(self.folder) as database:
            if absent := [name for name in unwanted if not contents.entry_of(database, name)]:
                raise InputError(
                    f'{self.folder}: no document has the id "{min(absent)}", so none was removed. '
                    "`graphcoref index list DIR` shows the ids."
                )
            _upgrade(database)
            with transaction(database):
                contents.sweep(database, contents.delete(database, unwanted))
                update_corrections(database, Corrections(), removed=unwanted)

    def ids(self) -> list[str]:
        """The documents' ids, in the order in which they were added."""
        with reading(self.folder) as database:
            return contents.ids(database)

    def find(self, chain: str) -> str:
        """The present id of a chain or a story, given any id that it has had."""
        with reading(self.folder) as database:
            present = _present_story(database, chain) or present_chain(database, chain)
        if present is None:
            raise InputError(
                f'{self.folder}: there is no chain or story "{chain}", or its documents were '
                "removed. Give an id such as ev12 or st3 from an export of this index."
            )
        return present

    def export(self) -> Result:
        """All documents and their chains."""
        with reading(self.folder) as database:
            return _result(database)

    def save(self, path: str | Path, *, table: str | None = None) -> None:
        """Writes what `export().save(path)` would; JSON and CSV without holding the result.

        `table` chooses what a CSV file holds, as `--table` does.
        """
        writer_for(path)
        suffix = Path(path).suffix.lower()
        if table and suffix != ".csv":
            raise OutputError(f"{path}: only a CSV file holds one table. Name it {table}.csv.")
        if table:
            find_table(table, CSV_TABLES)
        if suffix in exporting.STREAMED:
            exporting.save(self.folder, path, table)
        else:
            self.export().save(path)

    def changes(self, since: str | date | None = None) -> Changes:
        """What the last addition brought, or all those that were made from a day or time on."""
        with reading(self.folder) as database:
            added, time = added_since(database, since)
            return find_changes(_result(database), added, time)


def _result(database: sqlite3.Connection) -> Result:
    return assemble(**vars(exporting.linked(database, {})))


def _upgrade(database: sqlite3.Connection) -> None:
    if not has_lookups(database):
        from graphcoref.collection.index.upgrade import upgrade

        upgrade(database)


def _present_story(database: sqlite3.Connection, name: str) -> str | None:
    match = STORY_ID.fullmatch(name)
    number = match and story_numbers(database).present(int(match[1]))
    return f"st{number}" if number else None
