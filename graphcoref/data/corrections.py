"""What a user knows better than the model: pairs of mentions that do or do not corefer."""

from dataclasses import dataclass
from typing import NamedTuple


class MentionKey(NamedTuple):
    """A mention by its place, which holds from one run to the next as its id does not."""

    document: str
    start: int
    end: int

    def __str__(self) -> str:
        return f"{self.document}[{self.start}:{self.end}]"


Pair = tuple[MentionKey, MentionKey]


@dataclass(frozen=True)
class Corrections:
    """Pairs that must share a chain, and pairs that must not."""

    must_link: tuple[Pair, ...] = ()
    cannot_link: tuple[Pair, ...] = ()
