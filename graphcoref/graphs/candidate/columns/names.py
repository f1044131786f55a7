"""Proper names as a column of the table, and which of them can be one thing's."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache

import numpy as np
from nicknames import NickNamer
from rapidfuzz.distance import OSA
from scipy import sparse

from graphcoref.parsers.lexicon import TITLES

BYTES = 64  # a longer name is cut
_LITTLE = frozenset({"the", "of", "for", "and", "on", "in", "at", "to"})
_GENERATIONS = frozenset({"jr", "sr", "ii", "iii", "iv"})


class Match(IntEnum):
    """How two names fit."""

    NONE, ACRONYM, START, END, SAME = range(5)  # a part is the END of a name, or else a START


FITS = {f"name_{fit.name.lower()}": fit for fit in Match if fit}


def plain_name(text: str) -> str:
    """A name's words in lower case, without accents, stops, titles, little words or "'s"."""
    text = re.sub(r"['’]s?\s*$", "", unicodedata.normalize("NFKD", text))
    # "U.S." is one word, but the "H.W." within a name is two initials.
    text = text.replace(".", " " if len(text.split()) > 2 and text[1:2] != "." else "")
    letters = "".join(letter for letter in text if not unicodedata.combining(letter))
    words = [word for word in re.findall(r"\w+", letters.casefold()) if word not in _LITTLE]
    while len(words) > 1 and words[0] in TITLES:
        del words[0]
    return " ".join(words)


def name_column(names: Sequence[str]) -> np.ndarray:
    """Plain names as rows of bytes (mentions, BYTES). No name is a row of zeros."""
    encoded = np.array([name.encode(errors="replace") for name in names], dtype=f"S{BYTES}")
    return encoded.view(np.uint8).reshape(-1, BYTES)


@dataclass(frozen=True)
class Names:
    """The distinct names in a column."""

    numbers: np.ndarray  # (mentions,) each row's name
    present: np.ndarray  # (mentions,) whether it has one
    full: np.ndarray  # (mentions,) whether that has several words
    matches: sparse.csr_array  # (names, names) of Match

    @staticmethod
    def of(column: np.ndarray) -> "Names":
        """Compares only the names that share the start of a word, or an acronym."""
        rows = np.ascontiguousarray(column).view(f"S{BYTES}").ravel()
        distinct, numbers = np.unique(rows, return_inverse=True)
        names = [tuple(name.decode(errors="ignore").split()) for name in distinct]
        holders = defaultdict(list)
        for number, name in enumerate(names):
            for key in {*(word[:3] for word in name), *(short[:3] for short in _acronyms(name))}:
                holders[key].append(number)
        cells = {
            ends: fit
            for one, name in enumerate(names)
            for other in (holders[name[-1][:3]] if name else ())
            if (fit := match(name, names[other]))
            for ends in ((one, other), (other, one))
        }
        ends = np.array(list(cells), dtype=int).reshape(-1, 2).T
        fits = np.array(list(cells.values()), dtype=np.float32)
        lengths = np.array(list(map(len, names)), dtype=int)[numbers]
        matches = sparse.csr_array((fits, tuple(ends)), shape=(len(names),) * 2)
        return Names(numbers, lengths > 0, lengths > 1, matches)

    def between(self, one: np.ndarray, other: np.ndarray) -> np.ndarray:
        """The Match of each pair of names, given by their numbers."""
        return self.matches[one, other] if len(one) else np.empty(0)


@lru_cache(maxsize=1 << 18)
def match(one: tuple[str, ...], other: tuple[str, ...]) -> Match:
    """Whether two plain names are the same, or one is a part or the acronym of the other."""
    short, long = sorted((one, other), key=len)
    if len(short) == 1 and short[0] in _acronyms(long):
        return Match.ACRONYM
    if len(short) > 1 and _tell_relatives_apart(short, long):
        return Match.NONE
    unused = list(long)
    for place, word in enumerate(short, 1):
        alike = _spelt_alike if place == len(short) else _called_alike
        twin = word if word in unused else next((w for w in unused if alike(word, w)), None)
        if twin is None:
            return Match.NONE
        unused.remove(twin)
    return Match.SAME if not unused else Match.START if long[-1] in unused else Match.END


def _tell_relatives_apart(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """Whether only one has a "Jr.", or they have different middle initials."""
    initials = [[word for word in name[1:-1] if len(word) == 1] for name in (one, other)]
    other_generation = _GENERATIONS.intersection(one) != _GENERATIONS.intersection(other)
    return other_generation or (all(initials) and initials[0] != initials[1])


def _called_alike(one: str, other: str) -> bool:
    """For given names: an initial, or a nickname."""
    short, long = sorted((one, other), key=len)
    return short == long[0] or short in _nicknames().nicknames_of(long)


def _spelt_alike(one: str, other: str) -> bool:
    """For last words: another ending ("Syria", "Syrian"), or one slip in a long word."""
    short, long = sorted((one, other), key=len)
    derived = len(short) > 3 and long.removeprefix(short) in ("s", "n", "i", "an", "ian", "ese")
    return derived or (len(short) > 6 and OSA.distance(short, long) == 1)


def _acronyms(name: tuple[str, ...]) -> Iterator[str]:
    """A name's initials, and any run of three or more of them."""
    initials = "".join(word[0] for word in name[:8])
    if len(initials) == 2:
        yield initials
    for start in range(len(initials)):
        for end in range(start + 3, len(initials) + 1):
            yield initials[start:end]


@cache
def _nicknames() -> NickNamer:
    return NickNamer()
