"""An index's SQLite file: its version, its settings, and one writer at a time."""

import json
import sqlite3
import warnings
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from safetensors import SafetensorError

from graphcoref.collection.index.schema import CONTENTS, FORMAT_VERSION, LOOKUPS
from graphcoref.errors import GraphcorefError, GraphcorefWarning, InputError, OutputError

FILE, LOCK = "index.sqlite", "writer.lock"
APPLICATION = int.from_bytes(b"gcor")


@contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection]:
    """The index as its last finished change left it, whatever a writer does meanwhile."""
    with _explaining(folder), closing(_connect(folder, create=False)) as database:
        database.execute("BEGIN")
        yield database


@contextmanager
def writing(folder: Path, *, create: bool = False) -> Iterator[sqlite3.Connection]:
    """The index, once no other process is changing it. The lock ends with its process."""
    with _explaining(folder), ExitStack() as stack:
        if not (folder / FILE).is_file():
            _prepare(folder, create=create)
        lock = FileLock(folder / LOCK)
        try:
            stack.enter_context(lock.acquire(timeout=0))
        except Timeout:
            message = f"{folder}: another process is changing this index. Waiting until it is done."
            warnings.warn(message, GraphcorefWarning, stacklevel=2)
            stack.enter_context(lock.acquire())
        yield stack.enter_context(closing(_connect(folder, create=create)))


@contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    """All of the enclosed changes, or none."""
    database.execute("BEGIN IMMEDIATE")
    with database:
        yield


def has_lookups(database: sqlite3.Connection) -> bool:
    """False for format 1, which is read as it is, and upgraded when it is first changed."""
    return database.execute("PRAGMA user_version").fetchone()[0] > 1


def get_setting(database: sqlite3.Connection, name: str, default: Any) -> Any:
    """A stored value."""
    row = database.execute("SELECT value FROM settings WHERE name = ?", [name]).fetchone()
    return json.loads(row[0]) if row else default


def set_setting(database: sqlite3.Connection, name: str, value: Any) -> None:
    """Stores any value that JSON can hold."""
    database.execute("REPLACE INTO settings VALUES (?, ?)", [name, json.dumps(value)])


def _prepare(folder: Path, *, create: bool) -> None:
    if not create:
        raise _no_index(folder)
    folder.mkdir(parents=True, exist_ok=True)
    # Most likely the index was left out, and this is the first of the inputs.
    if any(not path.name.startswith((".", FILE, LOCK)) for path in folder.iterdir()):
        raise OutputError(
            f"{folder}: this folder holds other files and no index. Name a new or empty one."
        )


def _connect(folder: Path, *, create: bool) -> sqlite3.Connection:
    if not create and not (folder / FILE).is_file():
        raise _no_index(folder)
    with ExitStack() as stack:
        database = sqlite3.connect(folder / FILE, isolation_level=None, timeout=60)
        stack.callback(database.close)
        database.execute("PRAGMA secure_delete = ON")
        if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
            if not create:
                raise _no_index(folder)
            _create(database)
        (application,), (version,) = (
            database.execute(f"PRAGMA {name}").fetchone()
            for name in ("application_id", "user_version")
        )
        if application != APPLICATION:
            raise InputError(f"{folder / FILE}: this is no graphcoref index. Name another folder.")
        if not 1 <= version <= FORMAT_VERSION:
            raise InputError(
                f"{folder}: the index has format version {version}, and this graphcoref reads "
                f"up to {FORMAT_VERSION}. Upgrade graphcoref, or add the articles to a new index."
            )
        stack.pop_all()
    return database


def _create(database: sqlite3.Connection) -> None:
    database.execute("PRAGMA page_size = 16384")
    database.execute("PRAGMA journal_mode = WAL")
    with transaction(database):
        for statement in CONTENTS + LOOKUPS:
            database.execute(statement)
        database.execute(f"PRAGMA application_id = {APPLICATION}")


def _no_index(folder: Path) -> GraphcorefError:
    return InputError(f"{folder}: no index here. Start one with `graphcoref index add DIR INPUT`.")


@contextmanager
def _explaining(folder: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.OperationalError, OSError) as error:
        raise OutputError(
            f"{folder}: cannot use the index ({getattr(error, 'strerror', None) or error}). "
            "It needs a folder that you may write in, with free space. Nothing was lost."
        ) from error
    except (sqlite3.DatabaseError, SafetensorError, zlib.error, json.JSONDecodeError) as error:
        raise InputError(
            f"{folder / FILE}: the index is damaged ({error}). "
            "Restore a copy, or add the articles to a new index."
        ) from error
