"""A document, with whatever is known of its tokens, parse and mentions."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

from graphcoref.data.citation import Citation, find_citation

KINDS = ("event", "entity")
ENTITY_TYPES = ("person", "organization", "place", "time", "other")
ROLES = ("agent", "patient", "time", "place", "other")
STATUSES = ("stated", "negated", "uncertain", "planned")  # an event chain may also be "disputed"

# Offsets in Unicode code points, end exclusive.
Span = tuple[int, int]


@dataclass(frozen=True)
class Parse:
    """Universal Dependencies columns, with one item for each token of the document."""

    lemmas: tuple[str, ...]
    tags: tuple[str, ...]
    heads: tuple[int, ...]  # an index into the document's tokens; -1 at a sentence's root
    relations: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class MentionSpan:
    """Where a mention stands in its document. It never says what the mention corefers with."""

    start: int
    end: int
    kind: str
    type: str | None = None
    spans: tuple[Span, ...] = ()  # the pieces of a discontinuous mention
    status: str | None = None  # of an event: one of STATUSES


class Origin(NamedTuple):
    """Where a document without an id of its own was read. An index knows it again by this."""

    id: str  # the one that it was given, such as "may/export-3"
    path: str  # of its file, in full
    part: str  # the end of the id that tells it from others in the file, such as "-3"; or ""

    @property
    def file_id(self) -> str:
        """The id that the file would have as one document."""
        return self.id.removesuffix(self.part)

    @property
    def place(self) -> tuple[str, str]:
        """What stays the same, whichever folder the user names."""
        return self.path, self.part


@dataclass(frozen=True)
class Document:
    """An article. The pipeline fills in the fields that are None and respects the others."""

    id: str
    text: str
    date: str | None = None  # ISO 8601
    meta: Mapping[str, Any] = field(default_factory=dict)
    sentences: tuple[tuple[Span, ...], ...] | None = None
    parse: Parse | None = None
    mentions: tuple[MentionSpan, ...] | None = None
    source: str = field(default="", compare=False)  # file and line, for messages only
    origin: Origin | None = field(default=None, compare=False, repr=False)
    # A result fills these in, and never reads them from its input.
    story: str | None = field(default=None, compare=False)
    copy_of: str | None = field(default=None, compare=False)  # the earliest near copy's id

    @cached_property
    def citation(self) -> Citation:
        """The title, source and link that `meta` holds."""
        return find_citation(self.meta)

    @cached_property
    def tokens(self) -> list[Span]:
        """The tokens of all sentences, in order."""
        return [token for sentence in self.sentences or () for token in sentence]

    @cached_property
    def words(self) -> list[str]:
        """The text of each token."""
        return [self.text[start:end] for start, end in self.tokens]

    @cached_property
    def sentence_starts(self) -> list[int]:
        """The index of each sentence's first token, then the number of tokens."""
        return [0, *accumulate(map(len, self.sentences or ()))]

    def sentence_of(self, token: int) -> int:
        """The index of the sentence that holds a token."""
        return bisect_right(self.sentence_starts, token) - 1

    def tokens_between(self, start: int, end: int) -> range:
        """The indices of the tokens that overlap a stretch of the text."""
        starts, ends = self._token_edges
        return range(bisect_right(ends, start), bisect_left(starts, end))

    @cached_property
    def _token_edges(self) -> tuple[list[int], list[int]]:
        return [start for start, _ in self.tokens], [end for _, end in self.tokens]
