"""An index: documents and their chains in a folder, to which more can be added."""

import json
import sqlite3
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from safetensors.numpy import load

import graphcoref
from graphcoref.collection.backends import Backend
from graphcoref.collection.index import contents, matching
from graphcoref.collection.index.contents import Contents
from graphcoref.collection.index.corrections import update_corrections
from graphcoref.collection.index.database import (
    get_setting,
    reading,
    set_setting,
    transaction,
    writing,
)
from graphcoref.collection.index.naming import named_documents
from graphcoref.collection.index.numbering import chain_code, chain_id
from graphcoref.collection.partition import Partition
from graphcoref.collection.resolver import Resolver, Threshold, content_key
from graphcoref.collection.store import DocumentStore
from graphcoref.data import KINDS, Result
from graphcoref.errors import GraphcorefWarning, InputError, ModelError
from graphcoref.files import WEIGHTS, model_names
from graphcoref.findings.assembly import assemble
from graphcoref.formats import Corrections, read_corrections
from graphcoref.model.storage import MANIFEST, copy_model, read_manifest

MODEL = "model"  # the subfolder with a copy of the model that made the index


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
        given = self._given
        if given is None:
            return graphcoref.load(self.model())
        name = given.manifest.name
        if given.folder != (WEIGHTS / name).resolve() or (own := self.model(name)) == name:
            return given
        kept = graphcoref.load(own)
        kept.parser, kept.runtime, kept.limits = given.parser, given.runtime, given.limits
        return kept

    def model(self, name: str = "default") -> str | Path:
        """The model to load for a name: the index's own copy, if an upgrade has replaced it."""
        copy = self.folder / MODEL
        if name not in model_names() or not (copy / MANIFEST).is_file() or not self.ids():
            return name
        own = read_manifest(copy)
        if own.name != name or own.checksum == read_manifest(WEIGHTS / name).checksum:
            return name
        warnings.warn(
            f'{self.folder}: the index grows on its own copy of an earlier "{name}" model. To move '
            f"to the new one, run `graphcoref index export {self.folder} -o all.conllu`, then "
            "`graphcoref index add NEW all.conllu`.",
            GraphcorefWarning,
            stacklevel=2,
        )
        return copy

    def add(
        self,
        documents: Iterable[Any],
        *,
        threshold: Threshold = None,
        corrections: Corrections | str | Path | None = None,
        replace: bool = False,
        backend: Backend | None = None,
    ) -> Addition:
        """Adds all of the documents or none; the arguments are those of `Resolver.resolve`.

        A document without an id is named after its file, or else its text. A changed version
        of a stored document is refused, unless `replace` is set. Corrections are kept, and may
        be about any document of the index.
        """
        if isinstance(corrections, str | Path):
            corrections = read_corrections(corrections)
        given, linker = named_documents(documents), self.resolver.linker(threshold, backend)
        with writing(self.folder, create=True) as database:
            self._claim(database)
            changes = matching.compare(database, given, replacing=replace)
            new = [(content_key(document), document) for document in changes.new]
            changed = set(changes.replaced)
            # Readings are saved as they come, so a command that is repeated carries on.
            linker.read(dict(new), DocumentStore(database))
            with transaction(database):
                contents.delete(database, changed)
                contents.insert(database, new)
                matching.save_origins(database, changes)
                corrections, corrected = update_corrections(database, corrections, removed=changed)
                merged = 0
                if new or corrected:
                    held = Contents(database)
                    constraints = held.constraints(corrections)
                    linking = linker.link(
                        held.catalog, constraints, held.linking, stored=held.stored
                    )
                    merged = held.save(linking)
                contents.sweep(database)
        return Addition(len(new), len(given) - len(new), merged, tuple(changes.replaced))

    def correct(self, corrections: Corrections | str | Path) -> None:
        """Joins and splits chains as the corrections say, and keeps them for later additions."""
        if isinstance(corrections, str | Path):
            corrections = read_corrections(corrections)
        with writing(self.folder) as database, transaction(database):
            held = Contents(database)
            constraints = held.constraints(update_corrections(database, corrections)[0])
            held.save(Partition.obeying(held.linking, constraints).linking)

    def remove(self, ids: str | Iterable[str]) -> None:
        """Removes documents and their corrections. All other mentions keep their chains."""
        unwanted = {ids} if isinstance(ids, str) else set(ids)
        with writing(self.folder) as database, transaction(database):
            if absent := unwanted - {entry.id for entry in contents.entries(database)}:
                raise InputError(
                    f'{self.folder}: no document has the id "{min(absent)}", so none was removed. '
                    "`graphcoref index list DIR` shows the ids."
                )
            contents.delete(database, unwanted)
            contents.sweep(database)
            update_corrections(database, None, removed=unwanted)

    def ids(self) -> list[str]:
        """The documents' ids, in the order in which they were added."""
        with reading(self.folder) as database:
            return _ids(database)

    def find(self, chain: str) -> str:
        """The present id of a chain, given any id that it has had."""
        with reading(self.folder) as database:
            code, query = chain_code(chain), "SELECT kept FROM merges WHERE lost = ?"
            while row := database.execute(query, [code]).fetchone():
                (code,) = row
            linkings = database.execute("SELECT arrays FROM linkings")
            if code is None or not any(code in load(arrays)["labels"] for (arrays,) in linkings):
                raise InputError(
                    f'{self.folder}: there is no chain "{chain}", or its documents were removed. '
                    "Give an id such as ev12 from an export of this index."
                )
        return chain_id(code)

    def export(self) -> Result:
        """All documents and their chains."""
        with reading(self.folder) as database:
            held, order = Contents(database), _ids(database)
            found = [contents.fetch(database, entry) for entry in held.entries]
            name = get_setting(database, "model", {}).get("name", "")
        return assemble(
            found,
            held.catalog.arguments,
            held.linking,
            order=order,
            model=name,
            mention_numbers=held.numbers,
            chain_numbers=held.codes // len(KINDS),
        )

    def _claim(self, database: sqlite3.Connection) -> None:
        """Makes the index this model's, unless it has documents that another one has read."""
        manifest = self.resolver.manifest
        ours = {"name": manifest.name, "checksum": manifest.checksum}
        if (theirs := get_setting(database, "model", None)) == ours:
            return
        copy = self.folder / MODEL
        if contents.entries(database):
            remedy = f"--model {copy}" if copy.is_dir() else "that model as --model"
            raise ModelError(
                f'{self.folder}: the index was made with another model: "{theirs["name"]}" '
                f'({theirs["checksum"][:12]}), not "{manifest.name}" ({manifest.checksum[:12]}). '
                f"Pass {remedy}, or add all the articles to a new index."
            )
        # The index must be able to grow after the model is retrained, or replaced by an upgrade.
        if self.resolver.folder:
            copy_model(self.resolver.folder, copy, checksum=manifest.checksum)
        with transaction(database):
            contents.sweep(database)
            set_setting(database, "model", ours)


def _ids(database: sqlite3.Connection) -> list[str]:
    rows = database.execute("SELECT id FROM documents ORDER BY place")
    return [json.loads(name) for (name,) in rows]
