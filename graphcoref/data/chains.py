"""The parts of a result: mentions, their chains, and who took part in what."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from graphcoref.data.days.calendar import Days
from graphcoref.data.documents import Document, Span
from graphcoref.data.facts import Figure, Quote, Story


@dataclass(frozen=True, slots=True)
class Mention:
    """A stretch of one document, with the chain that it was put in."""

    id: str
    document: str
    start: int
    end: int
    text: str
    kind: str
    chain: str
    confidence: float
    type: str | None = None
    spans: tuple[Span, ...] = ()
    status: str | None = None
    speaker: str | None = None  # the id of the entity chain that the article attributes it to


@dataclass(eq=False)
class Chain:
    """The mentions of one event or entity."""

    id: str
    kind: str
    name: str
    mentions: list[Mention]
    type: str | None = None
    arguments: list["Argument"] = field(default_factory=list)  # Chains fills this in
    status: str | None = None
    importance: float | None = None  # within its story, from 0 to 1
    date: Days | None = None
    figures: tuple[Figure, ...] = ()

    def __repr__(self) -> str:
        return f"<{self.kind} {self.id} {self.name!r}: {count(len(self.mentions), 'mention')}>"


@dataclass(frozen=True, eq=False)
class Argument:
    """An entity's role in an event, with the (event, entity) mention ids that show it."""

    event: Chain
    entity: Chain
    role: str
    evidence: tuple[tuple[str, str], ...]

    def __repr__(self) -> str:
        return f"<{self.role}: {self.entity.name}>"


@dataclass(frozen=True, slots=True)
class Link:
    """A scored pair of mention ids. The links of a chain form a tree over its mentions."""

    mentions: tuple[str, str]
    score: float


@dataclass(frozen=True, slots=True)
class Skipped:
    """An input that could not be read."""

    source: str
    reason: str


@dataclass(eq=False, repr=False)
class Chains:
    """The chains of a collection, with all that is needed to export or explain them."""

    documents: list[Document]
    mentions: list[Mention]
    chains: list[Chain]
    arguments: list[Argument] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    model: Mapping[str, Any] = field(default_factory=dict)
    stories: list[Story] = field(default_factory=list)
    quotes: list[Quote] = field(default_factory=list)

    def __post_init__(self) -> None:
        for chain in self.chains:
            chain.arguments = []
        for argument in self.arguments:
            argument.event.arguments.append(argument)
            argument.entity.arguments.append(argument)

    @property
    def events(self) -> list[Chain]:
        """The event chains."""
        return [chain for chain in self.chains if chain.kind == "event"]

    @property
    def entities(self) -> list[Chain]:
        """The entity chains."""
        return [chain for chain in self.chains if chain.kind == "entity"]


def count(number: int, noun: str) -> str:
    """A number with its noun: "1 chain", "1,200 chains"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
