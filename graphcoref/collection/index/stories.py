"""Story ids that stay the same while stories grow, merge and split, as those of chains do."""

import re
import sqlite3
from typing import NamedTuple

import numpy as np

from graphcoref.collection.index import contents
from graphcoref.collection.index.database import get_setting, set_setting
from graphcoref.collection.index.numbering import renumber
from graphcoref.data import KINDS
from graphcoref.findings.stories import group_articles

STORY_ID = re.compile(r"st([1-9][0-9]{0,14})")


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
    """The stored stories. If a document is in none, all are grouped anew and keep their ids."""
    stored = StoryNumbers(*get_setting(database, "stories", [[], [], 0]))
    entries, known = contents.entries(database), dict(stored.by_rank)
    ranks = [entry.rank for entry in entries]
    numbers, merges, issued = [known[r] for r in ranks if r in known], stored.merges, stored.issued
    if len(numbers) < len(ranks):
        groups = group_articles([contents.bare(database, entry) for entry in entries])
        # Stories are numbered as the chains of the first kind would be.
        old, kinds = np.array(numbers, dtype=int) * len(KINDS), np.zeros(len(ranks), dtype=int)
        codes, lost, (issued, *_) = renumber(old, groups - 1, kinds, [issued] * len(KINDS))
        numbers = (codes // len(KINDS)).tolist()
        merges = merges + [(gone // len(KINDS), kept // len(KINDS)) for gone, kept in lost]
    return StoryNumbers(list(zip(ranks, numbers, strict=True)), merges, issued)


def save_stories(database: sqlite3.Connection) -> None:
    """Fixes the ids that an export would show now."""
    set_setting(database, "stories", story_numbers(database))
