"""Story ids that stay the same while stories grow, merge and split, as those of chains do."""

import re
import sqlite3
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from graphcoref.collection.index import contents
from graphcoref.collection.index.contents import Entry
from graphcoref.collection.index.database import get_setting, has_lookups, set_setting
from graphcoref.collection.index.numbering import renumber
from graphcoref.data import KINDS
from graphcoref.findings.stories import group_articles

STORY_ID = re.compile(r"st([1-9][0-9]{0,14})")
LATEST = 40  # so many articles of a story are grouped anew, besides the new ones' neighbours


class StoryNumbers(NamedTuple):
    """The numbers in stories' ids."""

    by_rank: list[tuple[int, int]]  # each document's rank, with the number of its story
    merges: list[tuple[int, int]]  # each number that was lost, with the one that took its place
    issued: int  # the highest ever given out

    def present(self, number: int) -> int | None:
        """What became of a number; None if no story has it."""
        heirs = dict(self.merges)
        while number in heirs:
            number = heirs[number]
        return number if number in dict(self.by_rank).values() else None


def story_numbers(database: sqlite3.Connection) -> StoryNumbers:
    """The stories of all documents. Where format 1 has stored none, they are found now."""
    stored = _setting(database)
    if has_lookups(database):
        return stored._replace(by_rank=_by_rank(database))
    entries, known = contents.entries(database), dict(stored.by_rank)
    old = [known[entry.rank] for entry in entries if entry.rank in known]
    if len(old) == len(entries):
        return stored._replace(by_rank=[(entry.rank, known[entry.rank]) for entry in entries])
    groups = group_articles([contents.bare(database, entry) for entry in entries])
    return _renumbered(stored, entries, old, groups.tolist())


def place(
    database: sqlite3.Connection, new: Sequence[Entry], neighbours: Collection[int] | None
) -> None:
    """Groups the new documents together with their neighbours' stories, or with all others."""
    known = dict(_by_rank(database)) if neighbours is None else _sample(database, neighbours)
    entries = [*contents.entries(database, known), *new]
    old = [known[entry.rank] for entry in entries[: len(known)]]
    usage = None if neighbours is None else contents.usage(database)
    groups = group_articles([contents.bare(database, entry) for entry in entries], usage=usage)

    query = "SELECT count(*) FROM stories WHERE story = ?"
    seen, stored = Counter(old), _setting(database)
    sizes = {story: database.execute(query, [story]).fetchone()[0] for story in seen}
    sampled = {story for story in seen if seen[story] < sizes[story]}
    weights = np.array([sizes[story] / seen[story] for story in old])
    found = _renumbered(stored, entries, old, _unsplit(groups.tolist(), old, sampled), weights)
    save_stories(database, found)
    for lost, kept in found.merges[len(stored.merges) :]:
        database.execute("UPDATE stories SET story = ? WHERE story = ?", [kept, lost])


def save_stories(database: sqlite3.Connection, numbers: StoryNumbers) -> None:
    """Fixes the stories of some documents."""
    database.executemany("REPLACE INTO stories VALUES (?, ?)", numbers.by_rank)
    set_setting(database, "stories", numbers._replace(by_rank=[]))


def _setting(database: sqlite3.Connection) -> StoryNumbers:
    return StoryNumbers(*get_setting(database, "stories", [[], [], 0]))


def _by_rank(database: sqlite3.Connection) -> list[tuple[int, int]]:
    return database.execute("SELECT rank, story FROM stories ORDER BY rank").fetchall()


def _sample(database: sqlite3.Connection, neighbours: Collection[int]) -> dict[int, int]:
    """The neighbours and the latest articles of their stories: each one's story, by rank."""
    own = "SELECT story FROM stories WHERE rank = ?"
    known = {rank: database.execute(own, [rank]).fetchone()[0] for rank in neighbours}
    latest = "SELECT rank, story FROM stories WHERE story = ? ORDER BY rank DESC LIMIT ?"
    for story in set(known.values()):
        known.update(database.execute(latest, [story, LATEST]))
    return known


def _unsplit(groups: Sequence[int], old: Sequence[int], sampled: Collection[int]) -> list[int]:
    """A sample cannot split its story. So all of it, and the groups that it leads, stay one."""
    home: dict[int | None, int] = {}
    leader: dict[int, int] = {}
    for (story, group), _ in Counter(zip(old, groups, strict=False)).most_common():
        leader.setdefault(group, story)
        if story in sampled:
            home.setdefault(story, group)
    stories = [*old, *[None] * (len(groups) - len(old))]
    return [
        home.get(story, home.get(leader.get(group), group))
        for story, group in zip(stories, groups, strict=True)
    ]


def _renumbered(
    stored: StoryNumbers,
    entries: Sequence[Entry],
    old: Sequence[int],
    groups: Sequence[int],
    weights: np.ndarray | None = None,
) -> StoryNumbers:
    """Stories are numbered as the chains of the first kind would be."""
    labels, step = np.unique(groups, return_inverse=True)[1], len(KINDS)
    codes, lost, (issued, *_) = renumber(
        np.array(old, dtype=int) * step, labels, 0 * labels, [stored.issued] * step, weights
    )
    by_rank = list(zip((entry.rank for entry in entries), (codes // step).tolist(), strict=True))
    merges = stored.merges + [(gone // step, kept // step) for gone, kept in lost]
    return StoryNumbers(by_rank, merges, issued)
