"""When documents were added to an index."""

import sqlite3
from datetime import date, datetime

from graphcoref.collection.index import contents
from graphcoref.collection.index.database import get_setting, set_setting
from graphcoref.data.dates import read_date
from graphcoref.errors import InputError


def record_addition(database: sqlite3.Connection) -> None:
    """Notes the time at which the documents that are inserted next came."""
    addition = [contents.next_rank(database), _now().isoformat(timespec="seconds")]
    set_setting(database, "additions", [*get_setting(database, "additions", []), addition])


def added_since(
    database: sqlite3.Connection, since: str | date | None
) -> tuple[set[str], str | None]:
    """The ids of the documents of the last addition, or of all from a time on; and when that began.

    The first release noted no additions. Its documents count as one, before any time.
    """
    additions = get_setting(database, "additions", [])
    if since is None:
        first, time = additions[-1] if additions else (0, None)
    else:
        start = _moment(since)
        later = (each for each in additions if datetime.fromisoformat(each[1]) >= start)
        first, time = next(later, (contents.next_rank(database), None))
    return {entry.id for entry in contents.entries(database) if entry.rank >= first}, time


def _moment(since: str | date) -> datetime:
    """A day begins at midnight, and a time without a zone is local."""
    try:
        return datetime.fromisoformat(read_date(since) or "").astimezone()
    except (ValueError, OverflowError):
        raise InputError(
            f'since: "{since}" is no whole date, or could be two. '
            "Write it like 2024-03-25 or 2024-03-25T09:00."
        ) from None


def _now() -> datetime:
    return datetime.now().astimezone()
