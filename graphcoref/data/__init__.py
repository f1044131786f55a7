"""Plain data: documents going in, gold labels beside them, and results coming out."""

from graphcoref.data.chains import Argument, Chain, Link, Mention, Skipped
from graphcoref.data.days.calendar import Days
from graphcoref.data.documents import (
    ENTITY_TYPES,
    KINDS,
    ROLES,
    STATUSES,
    Document,
    MentionSpan,
    Parse,
    Span,
)
from graphcoref.data.facts import Figure, Quote, Story
from graphcoref.data.labels import LabelledDocument
from graphcoref.data.result import Result

__all__ = [
    "ENTITY_TYPES",
    "KINDS",
    "ROLES",
    "STATUSES",
    "Argument",
    "Chain",
    "Days",
    "Document",
    "Figure",
    "LabelledDocument",
    "Link",
    "Mention",
    "MentionSpan",
    "Parse",
    "Quote",
    "Result",
    "Skipped",
    "Span",
    "Story",
]
