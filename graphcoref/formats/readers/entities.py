"""The mentions in CorefUD's `Entity=` brackets."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from graphcoref.data import Span
from graphcoref.errors import InputError
from graphcoref.formats.phrases import Columns, reduce_phrase

_BRACKET = re.compile(r"\(([^()]+)(\))?|([^()]+)\)")
_PART = re.compile(r"(.*)\[([0-9]{1,4})/[0-9]{1,4}\]")
_OFFSETS = re.compile(r"offsets:([0-9]{1,9}(?:_[0-9]{1,9})+)")


@dataclass
class Phrase:
    """One mention: its declared fields, and a range of tokens for each of its parts."""

    chain: str
    fields: dict[str, str]
    parts: list[range]


class Brackets:
    """Collects one document's phrases, token by token."""

    def __init__(self, field_names: Sequence[str]) -> None:
        self.phrases: list[Phrase] = []
        self._names = field_names
        self._open: dict[str, list[tuple[Phrase, int, str]]] = defaultdict(list)
        self._latest: dict[str, Phrase] = {}

    def read(self, value: str, tokens: range, where: str) -> None:
        """Takes the brackets on one word; `tokens` is empty for an empty node."""
        for opening, closes_too, label in _BRACKET.findall(value):
            if opening:
                values = opening.split("-")
                label = values[0]
                fields = dict(zip(self._names, values, strict=False))
                self._open[label].append((self._phrase(label, fields), tokens.start, where))
            if closes_too or not opening:
                if not self._open[label]:
                    raise InputError(f'{where}: "{label})" closes no mention. Mend the brackets.')
                phrase, first, _ = self._open[label].pop()
                if first < tokens.stop:
                    phrase.parts.append(range(first, tokens.stop))

    def finish(self) -> list[Phrase]:
        """The phrases that have a word, once every bracket is closed."""
        for label, unclosed in self._open.items():
            if unclosed:
                raise InputError(f'{unclosed[0][2]}: "({label}" is never closed. Close it.')
        return [phrase for phrase in self.phrases if phrase.parts]

    def _phrase(self, label: str, fields: dict[str, str]) -> Phrase:
        part = _PART.fullmatch(label)
        chain = part[1] if part else label
        if part and part[2] != "1" and chain in self._latest:
            return self._latest[chain]
        self.phrases.append(Phrase(chain, fields, []))
        if part:
            self._latest[chain] = self.phrases[-1]
        return self.phrases[-1]


def whole_mentions(phrases: Sequence[Phrase], tokens: Sequence[Span]) -> list[dict[str, Any]]:
    """The mentions exactly as they are marked."""
    mentions = []
    for phrase in phrases:
        pieces = [(tokens[part[0]][0], tokens[part[-1]][1]) for part in phrase.parts]
        offsets = [pieces[0][0], pieces[-1][1]]
        if len(pieces) > 1:
            offsets += [offset for piece in pieces for offset in piece]
        # Our writer adds these where brackets on whole words cannot say it.
        if exact := _OFFSETS.search(phrase.fields.get("other", "")):
            offsets = [int(offset) for offset in exact[1].split("_")]
        spans = list(zip(offsets[2::2], offsets[3::2], strict=False))
        mentions.append(_mention(phrase, offsets[0], offsets[1]) | {"spans": spans})
    return sorted(mentions, key=lambda mention: (mention["start"], mention["end"]))


def reduced_mentions(
    phrases: Sequence[Phrase], tokens: Sequence[Span], columns: Columns
) -> list[dict[str, Any]]:
    """The entities as heads and names. Of two phrases with one head, the shorter keeps it."""
    kept: dict[range, Phrase] = {}
    for phrase in sorted(phrases, key=lambda phrase: sum(map(len, phrase.parts))):
        label = _label(phrase)
        if label != "event":  # these are noun phrases and clauses, not ECB+'s triggers
            words = [token for part in phrase.parts for token in part]
            if reduced := reduce_phrase(words, columns, label=label):
                kept.setdefault(reduced, phrase)
    return [
        _mention(kept[span], tokens[span[0]][0], tokens[span[-1]][1])
        for span in sorted(kept, key=lambda span: (span.start, span.stop))
    ]


def _label(phrase: Phrase) -> str:
    return phrase.fields.get("etype") or phrase.fields.get("entity", "")


def _mention(phrase: Phrase, start: int, end: int) -> dict[str, Any]:
    kind = "event" if _label(phrase) == "event" else "entity"
    own_type = re.search(r"\btype:(\w+)", phrase.fields.get("other", ""))
    label = own_type[1] if own_type else _label(phrase)
    return {"start": start, "end": end, "kind": kind, "type": label, "chain": phrase.chain}
