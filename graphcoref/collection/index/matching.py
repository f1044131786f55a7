"""Which of the given documents an index has, which are new versions, and which are new.

A document with an id of its own is known by that id. Any other is known by its `origin`: a whole
file by its path, and a row or other part of a file by its content. The first release kept no
origins, so what it stored is known by its id and its words.
"""

import json
import re
import sqlite3
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, pairwise
from pathlib import Path
from typing import Any

from graphcoref.collection.index import contents
from graphcoref.data import Document
from graphcoref.data.documents import Origin
from graphcoref.data.records import plain
from graphcoref.errors import InputError
from graphcoref.formats.readers.cleaning import clean_text

_SHARED_WORDING = 0.6  # of the shorter text's word pairs, for two texts to be one article


@dataclass
class Comparison:
    """What adding some documents comes to."""

    new: list[Document] = field(default_factory=list)  # under the ids that they will have
    replaced: list[str] = field(default_factory=list)
    origins: dict[str, Origin | None] = field(default_factory=dict)  # to be stored, by id


def compare(
    database: sqlite3.Connection, given: Sequence[Document], *, replacing: bool
) -> Comparison:
    """Refuses a new version of a stored document, unless `replacing`."""
    stored, compared = _Stored(database), Comparison()
    # No document may be matched with, or replace, one that another has spoken for.
    own_ids = {document.id for document in given if _origin(document) is None}
    spoken_for, different = set(own_ids), []
    for document in given:
        copy = stored.copy_of(document, exactly=replacing, ignoring=own_ids)
        if copy is None:
            different.append(document)
            continue
        spoken_for.add(copy)
        if _origin(document) and stored.is_unplaced(copy) and stored.equals(copy, document):
            compared.origins[copy] = _origin(document)
    taken = {document.id for document in given}
    for document in different:
        origin = _origin(document)
        if name := stored.version_of(document, replacing=replacing, ignoring=spoken_for):
            if not replacing:
                raise _conflict(document, name)
            spoken_for.add(name)
            compared.replaced.append(name)
        elif origin and stored.has(document.id):
            taken.add(name := _free_id(origin, lambda each: each in taken or stored.has(each)))
        compared.new.append(replace(document, id=name or document.id))
        compared.origins[name or document.id] = origin
    return compared


def save_origins(database: sqlite3.Connection, origins: Mapping[str, Origin | None]) -> None:
    """Notes where the documents came from, or that they have ids of their own."""
    rows = ((name, origin, origin and origin.place) for name, origin in origins.items())
    database.executemany(
        "REPLACE INTO origins VALUES (?, ?, ?)", (list(map(json.dumps, row)) for row in rows)
    )


class _Stored:
    """The documents of an index, by id, by content and by origin."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self.database, self.key_of = database, contents.key_function(database)

    def has(self, name: str) -> bool:
        """Whether a document has this id."""
        return self._key(name) is not None

    def copy_of(
        self, document: Document, *, exactly: bool, ignoring: Collection[str]
    ) -> str | None:
        """The id under which the same content is stored."""
        if (origin := _origin(document)) is None:
            names = [document.id] if self.has(document.id) else []
        elif not origin.part and (here := self._read_from(origin)):
            names = [here]
        else:
            names = contents.ids_of(self.database, self.key_of(document))
            names = [name for name in names if origin.part or self._is_namesake(name, origin)]
            names = [name for name in names if name not in ignoring]
        copy = next((name for name in names if self.equals(name, document)), None)
        if copy or exactly:
            return copy
        earlier = self._first_release_ids(document)
        return next((name for name in earlier if self._was_read_otherwise(name, document)), None)

    def version_of(
        self, document: Document, *, replacing: bool, ignoring: Collection[str]
    ) -> str | None:
        """The id of the stored document that this one is an edited version of."""
        if (origin := _origin(document)) is None:
            return document.id if self.has(document.id) else None
        here = self._read_from(origin)
        if here and not origin.part:
            return None if here in ignoring else here
        # Tomorrow's export puts other articles in these rows, so only the wording can tell.
        names = [here] if here and replacing else []
        names += self._first_release_ids(document)
        alike = (name for name in names if name not in ignoring and self._resembles(name, document))
        return next(alike, None)

    def equals(self, name: str, document: Document) -> bool:
        """Whether nothing but the id differs."""
        same_record = self._record(name) == json.loads(contents.record_of(document))
        return same_record and self._key(name) == self.key_of(document)

    def is_unplaced(self, name: str) -> bool:
        """Whether its file was never noted, or has been moved."""
        origin = self._origin_of(name)
        return not Path(origin.path).exists() if origin else self._is_from_first_release(name)

    def _is_from_first_release(self, name: str) -> bool:
        return self.has(name) and not self._noted(name)

    def _key(self, name: str) -> str | None:
        entry = contents.entry_of(self.database, name)
        return entry.key if entry else None

    def _noted(self, name: str) -> str | None:
        query = "SELECT max(origin) FROM origins WHERE id = ?"
        return self.database.execute(query, [json.dumps(name)]).fetchone()[0]

    def _origin_of(self, name: str) -> Origin | None:
        fields = json.loads(self._noted(name) or "null")
        return Origin(*fields) if fields else None

    def _read_from(self, origin: Origin) -> str | None:
        """The id of the latest document from the same part of the same file."""
        query = "SELECT id FROM origins JOIN documents USING (id) WHERE file_part = ?"
        rows = self.database.execute(f"{query} ORDER BY place DESC", [json.dumps(origin.place)])
        return next((json.loads(name) for (name,) in rows), None)

    def _first_release_ids(self, document: Document) -> list[str]:
        """The stored ids that it may have had, as a part of its file or as all of it."""
        names = [document.id]
        if origin := _origin(document):
            stem = Path(origin.path).stem
            names += [stem + origin.part, origin.file_id, stem]
        return list(filter(self._is_from_first_release, names))

    def _is_namesake(self, name: str, origin: Origin) -> bool:
        """Whether it came from a file of the same name, or has that name as its id."""
        known, path = self._origin_of(name), Path(origin.path)
        spellings = (path.name, path.stem, Path(origin.id).name)
        return Path(known.path if known else name).name in spellings

    def _was_read_otherwise(self, name: str, document: Document) -> bool:
        """Whether the first release stored it, but left its markup or missed a field."""
        old, new = self._record(name), json.loads(contents.record_of(document))
        same_text = self._key(name) == self.key_of(document) or (
            old["text"] != new["text"] == clean_text(old["text"], document.source)[0]
        )
        same_meta = all(new["meta"].get(key, value) == value for key, value in old["meta"].items())
        return same_text and same_meta and old["date"] in (None, new["date"])

    def _resembles(self, name: str, document: Document) -> bool:
        old = self._record(name)
        if old["date"] and document.date and old["date"][:10] != document.date[:10]:
            return False
        ours, theirs = _word_pairs(document.text), _word_pairs(old["text"])
        return len(ours & theirs) > _SHARED_WORDING * min(len(ours), len(theirs))

    def _record(self, name: str) -> dict[str, Any]:
        return contents.stored_record(self.database, name)


def _origin(document: Document) -> Origin | None:
    """None also if the caller has given the document another id since it was read."""
    origin = document.origin
    return origin if origin and origin.id == document.id else None


def _word_pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(re.findall(r"\w+", text.casefold())))


def _free_id(origin: Origin, is_taken: Callable[[str], bool]) -> str:
    """The id with its file's folder, as "tuesday/export-1", and then with a number too."""
    name = plain(f"{Path(origin.path).parent.name}/{Path(origin.id).name}".lstrip("/"), origin.path)
    names = (name if number == 1 else f"{name}.{number}" for number in count(1))
    return next(each for each in names if not is_taken(each))


def _conflict(document: Document, name: str) -> InputError:
    remedy = "Rename the file" if _origin(document) else "Give this one another id"
    return InputError(
        f'{document.source or name}: the index has a different document with the id "{name}". '
        f"{remedy} to keep both, or pass --replace to erase the stored one."
    )
