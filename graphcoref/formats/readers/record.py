"""What every reader is given and gives back."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """What the user has said about the input."""

    text_column: str | None = None
    id_column: str | None = None
    date_column: str | None = None
    date_order: str | None = None
    keep_mentions: bool = False  # of corpus formats; JSON always keeps its own
    keep_text: bool = False  # with its markup, since a list of mentions has offsets into it


class Article(NamedTuple):
    """One article of a database's export."""

    fields: dict[str, str]  # "title", "source", "date" and any others
    body: str


@dataclass(frozen=True)
class Record:
    """A document as JSON Lines would hold it, not yet checked."""

    fields: Mapping[str, Any]
    source: str
    default_id: str
    cross_document: bool = True  # whether its corpus shares chain labels between documents
    cautions: tuple[str, ...] = ()  # what the user is warned of, once for all that share it
