"""What a user knows better than the model: about pairs of mentions, and about names."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from graphcoref.errors import InputError, suggest

RELATIONS = ("same", "different", "rename")
UNPLACED = "corrections"  # the source of a correction that came from no file
EARLIER = "among the index's earlier corrections"  # the source of one that was stored


class MentionKey(NamedTuple):
    """A mention by its place, which holds from one run to the next as its id does not."""

    document: str
    start: int
    end: int

    def __str__(self) -> str:
        return f"{self.document}[{self.start}:{self.end}]"


Pair = tuple[MentionKey, MentionKey]


@dataclass(frozen=True)
class NameRule:
    """Names that are the `same` or `different`, or whose chains to `rename`.

    It holds for every mention with such a wording. A rename may give `mentions` instead.
    """

    relation: str
    names: tuple[str, ...] = ()
    to: str | None = None
    mentions: tuple[MentionKey, ...] = ()
    source: str = field(default=UNPLACED, compare=False)  # file and line, for messages

    def __post_init__(self) -> None:
        names = [self.names] if isinstance(self.names, str) else self.names
        object.__setattr__(self, "names", tuple(names))
        object.__setattr__(self, "mentions", tuple(MentionKey(*key) for key in self.mentions))
        if problem := self._problem():
            raise InputError(f"{self.source}: {problem}")

    def _problem(self) -> str | None:
        if self.relation not in RELATIONS:
            return f'unknown relation "{self.relation}". {suggest(self.relation, RELATIONS)}'
        if not all(isinstance(name, str) and wording_key(name) for name in self.names):
            return "a name is empty, or is no text. Write it as the articles do."
        if self.relation != "rename":
            if self.mentions:
                return "it has both names and mentions. Give one or the other."
            return None if self.names[1:] else f'"{self.relation}" needs two names. Add one.'
        if not self.names and not self.mentions:
            return "nothing is named. Give the name to change, or one mention of its chain."
        return None if self.to and self.to.strip() else 'the new name is missing. Give it as "to".'


@dataclass(frozen=True)
class Corrections:
    """Pairs that must share a chain, pairs that must not, and rules about names."""

    must_link: tuple[Pair, ...] = ()
    cannot_link: tuple[Pair, ...] = ()
    rules: tuple[NameRule, ...] = ()
    sources: Mapping[Pair, str] = field(default_factory=dict, compare=False, repr=False)

    def source_of(self, pair: Pair) -> str:
        """Where a pair was given, for messages."""
        return self.sources.get(pair, UNPLACED)

    def rules_of(self, relation: str) -> list[NameRule]:
        """The rules with one of the RELATIONS."""
        return [rule for rule in self.rules if rule.relation == relation]

    @property
    def mentions(self) -> set[MentionKey]:
        """Those that are given by their place."""
        paired = {key for pair in self.must_link + self.cannot_link for key in pair}
        return paired.union(*(rule.mentions for rule in self.rules))


def no_mention(key: MentionKey) -> InputError:
    """The error for a correction about a place where the model found no mention."""
    return InputError(
        f'corrections: "{key.document}" has no mention from {key.start} to {key.end}. '
        "Take the document and offsets from a result of the same model."
    )


def trimmed(wording: str) -> str:
    """A wording without odd spaces, a leading "the", or a final "'s" or stop."""
    text = " ".join(unicodedata.normalize("NFKC", wording).replace("’", "'").split())
    return re.sub(r"(?i)^the |('s|'|\.)$", "", text).strip()


def wording_key(wording: str) -> str:
    """What all spellings of one wording share."""
    return trimmed(wording).casefold()
