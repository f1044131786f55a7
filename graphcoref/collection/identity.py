"""What makes two documents the same to a model.

A `dated` model reads an article's date and title, so they count for it, and for no other.
"""

import hashlib

from graphcoref.data import Document, MentionSpan
from graphcoref.model.passages import mention_order


def content_key(document: Document, *, dated: bool = False) -> str:
    """A digest of all that can sway a document's chains: not its id, source or place in line."""
    spans = document.mentions
    mentions = spans and [_Spelled(span) for span in sorted(spans, key=mention_order)]
    content = (document.text, document.sentences, document.parse, mentions)
    heading = (document.date, document.citation.title) if dated else ()
    return hashlib.sha256(ascii(content + heading).encode()).hexdigest()


def text_key(text: str) -> str:
    """A digest of a text."""
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]


class _Spelled:
    """A mention as stored keys spell it, whatever fields its class has gained since."""

    def __init__(self, span: MentionSpan) -> None:
        self.span = span

    def __repr__(self) -> str:
        names = ["start", "end", "kind", "type", "spans"] + ["status"] * bool(self.span.status)
        return f"MentionSpan({', '.join(f'{n}={getattr(self.span, n)!r}' for n in names)})"
