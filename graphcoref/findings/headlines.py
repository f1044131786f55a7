"""A story's name: the headline that says most of what its other articles open with."""

import re
import textwrap
from collections import Counter
from collections.abc import Sequence

from graphcoref.data import Chain, Document
from graphcoref.findings.stories import terms

LEAD_TERMS = 30
LONGEST = 140  # characters

_COMMENT = re.compile(r"\?|^(opinion|editorial|why|how|what)\b", re.IGNORECASE)
_SLANTED = re.compile(r"[!:\"“‘]|(^|\s)'")  # a label, or somebody's words


def story_name(articles: Sequence[Document], events: Sequence[Chain]) -> str:
    """Without a headline that reports, it is the first event's title, or else the first words."""
    leads = Counter(term for each in articles for term in set(terms(each.text, LEAD_TERMS)))

    def merit(line: str) -> tuple[float, str]:
        words = set(terms(line))
        shared = sum(leads[word] for word in words) / (
            len(words) + 4 + max(len(line.split()) - 10, 0)
        )
        return shared * (0.6 if _SLANTED.search(line) else 1), line

    headlines = [line for line in map(_headline, articles) if 0 < len(line) <= LONGEST]
    headlines = [line for line in headlines if not _COMMENT.search(line)]
    opening = textwrap.shorten(articles[0].text[:LONGEST], 60, placeholder="…") or "No text"
    return max(headlines, key=merit, default=events[0].name if events else opening)


def _headline(document: Document) -> str:
    """Its title, or else a first line that stands alone and has no full stop."""
    if document.citation.title:
        return document.citation.title
    first, *rest = re.split(r"\n\s*\n", document.text.strip(), maxsplit=1)
    words = first.split()
    alone = rest and len(words) > 2 and "\n" not in first and not first.rstrip().endswith(".")
    return " ".join(words) if alone else ""
