"""Finds the mentions that rules about names speak of."""

import difflib
import warnings
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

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
    """The rows of a collection's mentions by their words, and by the places in `wanted`."""

    def __init__(self, documents: Iterable[Document], wanted: set[MentionKey]) -> None:
        self.places: dict[MentionKey, int] = {}
        self._rows: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        trim = cache(trimmed)
        items = ((document, span) for document in documents for span in document.mentions or ())
        for row, (document, span) in enumerate(items):
            if (key := MentionKey(document.id, span.start, span.end)) in wanted:
                self.places[key] = row
            text = trim(document.text[span.start : span.end])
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
        """Those of the wanted mentions that have a wording."""
        rows = set(self.rows(name).tolist())
        return [key for key, row in self.places.items() if row in rows]

    def warn_of_unused(self, rules: Iterable[NameRule]) -> None:
        """A name that no mention has is kept for later articles, but is likelier a slip."""
        for rule in rules:
            for name in (name for name in rule.names if not len(self.rows(name))):
                close = difflib.get_close_matches(wording_key(name), self._rows, n=1)
                hints = [f' Did you mean "{min(self._rows[key])}"?' for key in close]
                message = f'{rule.source}: no name in the articles reads "{name}".{"".join(hints)}'
                warnings.warn(message, GraphcorefWarning, stacklevel=2)


def chosen_names(
    documents: Sequence[Document], labels: np.ndarray, corrections: Corrections
) -> dict[int, str]:
    """The user's name for each renamed chain, by one of its rows. The latest rule wins."""
    if not (rules := corrections.rules_of("rename")):
        return {}
    wordings = Wordings(documents, {key for rule in rules for key in rule.mentions})
    chosen = {}
    for rule in rules:
        rows = [row for name in rule.names for row in wordings.rows(name).tolist()]
        for row in rows + [wordings.places[key] for key in rule.mentions]:
            chosen[labels[row]] = row, " ".join(str(rule.to).split())
    return dict(chosen.values())
