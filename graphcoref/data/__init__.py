"""Plain data: documents going in, gold labels beside them, and results coming out."""

from graphcoref.data.chains import Argument, Chain, Link, Mention, Skipped
from graphcoref.data.documents import (
    ENTITY_TYPES,
    KINDS,
    ROLES,
    Document,
    MentionSpan,
    Parse,
    Span,
)
from graphcoref.data.labels import LabelledDocument
from graphcoref.data.result import Result

__all__ = [
    "ENTITY_TYPES",
    "KINDS",
    "ROLES",
    "Argument",
    "Chain",
    "Document",
    "LabelledDocument",
    "Link",
    "Mention",
    "MentionSpan",
    "Parse",
    "Result",
    "Skipped",
    "Span",
]
