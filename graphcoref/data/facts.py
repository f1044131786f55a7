"""What a result says beyond its chains: how many, in which story, and in whose words."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Figure:
    """A number in one of an event's roles, such as 12 of "people"."""

    value: int | float
    of: str
    mention: str  # the id of the event's mention that gives it
    bound: str | None = None  # "at least", "at most" or "about"


@dataclass(frozen=True, slots=True)
class Story:
    """The articles about one happening and its aftermath."""

    id: str
    name: str
    documents: tuple[str, ...]  # ids, earliest first
    events: tuple[str, ...]  # chain ids, most important first


@dataclass(frozen=True, slots=True)
class Quote:
    """A stretch of a document that it attributes to a source. A direct one includes its marks."""

    document: str
    start: int
    end: int
    speaker: str | None  # an entity chain's id
    direct: bool
