"""Shelves in a temporary file, for a result that memory need not hold."""

import copyreg
import pickle
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import fields
from itertools import count
from operator import attrgetter
from typing import Any

from graphcoref.data import Mention
from graphcoref.errors import OutputError

# A frozen dataclass with slots would be restored by a loop in Python, at twice the cost.
_FIELDS = attrgetter(*(field.name for field in fields(Mention)))
copyreg.pickle(Mention, lambda mention: (Mention, _FIELDS(mention)))


class FileShelf:
    """Pickles by number. Only this process can reach the file, so none comes from elsewhere."""

    def __init__(self, database: sqlite3.Connection, table: str) -> None:
        database.execute(f"CREATE TABLE {table} (key INTEGER PRIMARY KEY, value BLOB)")
        self._run = database.execute
        self._get = f"SELECT value FROM {table} WHERE key = ?"
        self._put = f"INSERT INTO {table} VALUES (?, ?)"

    def __getitem__(self, key: int) -> Any:
        return pickle.loads(self._run(self._get, (key,)).fetchone()[0])

    def __setitem__(self, key: int, value: Any) -> None:
        try:
            self._run(self._put, (key, pickle.dumps(value)))
        except sqlite3.OperationalError as error:
            raise OutputError(
                f"cannot keep the result in a temporary file ({error}). Set TMPDIR to a folder "
                "with about 0.1 MB free for each article."
            ) from error


@contextmanager
def file_shelves() -> Iterator[Callable[[], FileShelf]]:
    """Yields what makes a shelf. The file dies with the block, or with the process."""
    with closing(sqlite3.connect("", isolation_level=None)) as database:
        for setting in ("page_size = 8192", "cache_size = -65536", "journal_mode = OFF"):
            database.execute(f"PRAGMA {setting}")
        database.execute("BEGIN")
        numbers = count()
        yield lambda: FileShelf(database, f"shelf{next(numbers)}")
