"""An article's title, source and link, under whatever names its metadata has them."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

# The first name that has a value wins.
_NAMES = {
    "title": "title headline articletitle webtitle heading",
    "source": "source outlet sourcename publication newspaper publisher sitename ogsitename "
    "medianame sourcedomain",
    "url": "url link articleurl weburl permalink canonicalurl canonicallink",
}


class Citation(NamedTuple):
    """What a reader needs to find the original."""

    title: str | None
    source: str | None  # the outlet that published it
    url: str | None


def simplify(name: object) -> str:
    """A header without case, spaces or punctuation: "Article ID" gives "articleid"."""
    return re.sub(r"[\W_]+", "", str(name).casefold())


def find_citation(meta: Mapping[str, Any]) -> Citation:
    """Reads a document's `meta`. A value may be an object with a "name", as NewsAPI's source is."""
    values = {simplify(name): text for name in meta if (text := _as_text(meta[name]))}
    return Citation(
        **{
            part: next((values[name] for name in names.split() if name in values), None)
            for part, names in _NAMES.items()
        }
    )


def _as_text(value: Any) -> str:
    if isinstance(value, Mapping):
        value = next((value[name] for name in value if simplify(name) in ("name", "title")), None)
    return " ".join(value.split()) if isinstance(value, str) else ""
