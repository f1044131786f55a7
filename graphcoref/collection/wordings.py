"""Finds the mentions that rules about names speak of."""

import difflib
import re
import warnings
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import attrgetter

import numpy as np

from graphcoref.data import Document
from graphcoref.data.corrections import (
    Corrections,
    MentionKey,
    NameRule,
    no_mention,
    trimmed,
    wording_key,
)
from graphcoref.errors import GraphcorefWarning
from graphcoref.parsers.lexicon import PRONOUNS


class Wordings:
    """The rows of a collection's mentions by their words, and by the places that are corrected."""

    def __init__(self, documents: Iterable[Document], corrections: Corrections) -> None:
        self.places: dict[MentionKey, int] = {}
        self._rows: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        wanted, starts = corrections.mentions, _starts(corrections.rules)
        items = (item for document in documents for item in _worded(document, starts))
        for row, (key, text) in enumerate(items):
            if key in wanted:
                self.places[key] = row
            # "US" and "WHO" are names.
            if text.lower() not in PRONOUNS or (len(text) > 1 and text.isupper()):
                self._rows[text.casefold()][text].append(row)
        if absent := wanted - self.places.keys():
            raise no_mention(min(absent))

    def rows(self, name: str) -> np.ndarray:
        """In ascending order. Case is ignored, but "Apple" does not speak of "apple"."""
        spellings, any_case = self._rows.get(wording_key(name), {}), trimmed(name).islower()
        found = (rows for text, rows in spellings.items() if any_case or not text.islower())
        return np.array(sorted(row for rows in found for row in rows), dtype=int)

    def placed(self, name: str) -> list[MentionKey]:
        """Those of the corrected places that have a wording."""
        rows = set(self.rows(name).tolist())
        return [key for key, row in self.places.items() if row in rows]

    def warn_of_unused(self, rules: Iterable[NameRule]) -> None:
        """A name that no mention has is kept for later articles, but is likelier a slip."""
        for rule in rules:
            for name in (name for name in rule.names if not len(self.rows(name))):
                close = difflib.get_close_matches(wording_key(name), self._rows, n=1, cutoff=0.8)
                hints = [f' Did you mean "{min(self._rows[key])}"?' for key in close]
                message = f'{rule.source}: no name in the articles reads "{name}".{"".join(hints)}'
                warnings.warn(message, GraphcorefWarning, stacklevel=2)


def chosen_names(
    documents: Sequence[Document], labels: np.ndarray, corrections: Corrections
) -> dict[int, str]:
    """The user's name for each renamed chain, by one of its rows. The latest rule wins."""
    if not (rules := corrections.rules_of("rename")):
        return {}
    wordings = Wordings(documents, corrections)
    chosen = {}
    for rule in rules:
        rows = [row for name in rule.names for row in wordings.rows(name).tolist()]
        for row in rows + [wordings.places[key] for key in rule.mentions]:
            chosen[labels[row]] = row, " ".join(str(rule.to).split())
    return dict(chosen.values())


def _starts(rules: Iterable[NameRule]) -> dict[str, set[str]]:
    """For each way in which a name ends, what comes before: {"salman": {"king "}}."""
    starts = defaultdict(set)
    for name in (wording_key(name) for rule in rules for name in rule.names):
        for space in re.finditer(" ", name):
            starts[name[space.end() :]].add(name[: space.end()])
    return starts


def _worded(document: Document, starts: Mapping[str, set[str]]) -> Iterator[tuple[MentionKey, str]]:
    """Each mention's place and wording.

    The detector leaves a title out of a mention, and may cut a name in two. So a mention takes the
    longest name that it ends, as do its other pieces of that type: "Chicago" is not the "Bulls".
    """
    spans, text = document.mentions or (), document.text
    wordings = [trimmed(text[span.start : span.end]) for span in spans]
    for number, span in enumerate(spans):
        ending = wordings[number]
        for start in sorted(starts.get(ending.casefold(), ()), key=len):
            first = span.start - len(start)
            before = text[max(first, 0) : span.start]
            capitalised = not any(map(str.islower, before.split()))  # not "King of Jordan"
            if before.casefold() == start and capitalised and not text[first - 1 : first].isalnum():
                for piece in range(bisect_left(spans, first, key=attrgetter("start")), number + 1):
                    if (spans[piece].kind, spans[piece].type) == (span.kind, span.type):
                        wordings[piece] = before + ending
    places = (MentionKey(document.id, span.start, span.end) for span in spans)
    return zip(places, wordings, strict=True)
