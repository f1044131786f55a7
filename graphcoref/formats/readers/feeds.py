"""RSS and Atom: one document an item."""

import io
from collections.abc import Iterator
from typing import Any

import feedparser

from graphcoref.errors import InputError
from graphcoref.formats.readers.cleaning import cleaned, without_markup
from graphcoref.formats.readers.markup import check_xml, decode_markup
from graphcoref.formats.readers.record import ReadOptions, Record
from graphcoref.formats.sources import File, reading_as

_BROKEN = "the feed is broken XML, so items may be missing. Fetch it again."


def read_feed(file: File, options: ReadOptions) -> Iterator[Record | InputError]:
    """An item's text is its content, or else its summary, or else its title."""
    check_xml(file)
    with reading_as("RSS or Atom", file):
        feed = feedparser.parse(
            io.BytesIO(decode_markup(file).lstrip().encode()),  # a string could be taken for a URL
            response_headers={"content-type": "application/xml; charset=utf-8"},
            resolve_relative_uris=False,
            sanitize_html=False,
        )
    if not feed.entries:
        raise InputError(f"{file.source}: it is no feed, or has no items. Fetch it again.")
    for number, item in enumerate(feed.entries, 1):
        place = f"{file.source}, item {number}"
        fields = _fields(item, feed.feed, place)
        cautions = (_BROKEN,) if feed.bozo and number == len(feed.entries) else ()
        yield cleaned(Record(fields, place, f"{file.name}-{number}", cautions=cautions), options)


def _fields(item: Any, channel: Any, place: str) -> dict[str, str]:
    title = without_markup(item.get("title", ""), place)
    texts = [content.value for content in item.get("content", ())] + [item.get("summary", "")]
    described = {
        "date": item.get("published") or item.get("updated"),
        "title": title,
        "source": item.get("source", {}).get("title") or channel.get("title"),
        "url": item.get("link"),
        "author": item.get("author"),
    }
    known = {name: value for name, value in described.items() if value}
    return known | {"text": next(filter(None, texts), title)}
