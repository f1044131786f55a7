"""Saved web pages: the headline and main text, without menus, adverts and comments."""

import re
from collections.abc import Iterator
from contextlib import suppress

import lxml.etree
import lxml.html
import trafilatura

from graphcoref.data import limits
from graphcoref.errors import InputError
from graphcoref.formats.readers.record import ReadOptions, Record
from graphcoref.formats.sources import File

_CHARSET = re.compile(rb"""(?:charset|encoding)\s*=\s*["']?([\w-]+)""", re.IGNORECASE)
# These labels often stand on files that were saved as something else since.
_UNTRUSTED = re.compile(r"utf|iso-?8859-1$|latin-?1$|us-ascii|windows-1252", re.IGNORECASE)
_DATES = {"extensive_search": False, "original_date": True, "max_date": "2100-01-01"}


def read_html(file: File, options: ReadOptions) -> Iterator[Record]:
    """One document, with the title, author, address and date that the page declares."""
    tree = _parse(file)
    headline = " ".join(tree.xpath("string((//article//h1 | //h1)[1])").split())
    page = trafilatura.bare_extraction(
        tree, include_comments=False, with_metadata=True, date_extraction_params=dict(_DATES)
    )
    if page is None or isinstance(page, dict) or not page.text:
        raise _no_article(file)
    paragraphs = [line.strip() for line in page.text.split("\n") if line.strip()]
    if headline and headline == page.title and headline not in page.text[:1000]:
        paragraphs.insert(0, headline)
    described = {name: getattr(page, name) for name in ("date", "title", "author", "url")}
    fields = {name: value for name, value in described.items() if value}
    yield Record(fields | {"text": "\n\n".join(paragraphs)}, file.source, file.name)


def _parse(file: File) -> lxml.html.HtmlElement:
    if len(file.data) > limits.HTML_BYTES:
        raise InputError(
            f"{file.source}: a page may have {limits.HTML_BYTES >> 20} MB. Save it as HTML only."
        )
    # In HTML a line break is a space; the extractor would keep some as paragraph ends.
    markup = re.sub(r"[\x00-\x20\ufffe\uffff]+", " ", _decode(file)).encode(errors="replace")
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    try:
        tree = lxml.html.document_fromstring(markup, parser)
    except (lxml.etree.LxmlError, ValueError):
        raise _no_article(file) from None
    if tree.xpath(f"boolean({'/*' * (limits.HTML_NESTING + 1)})"):
        raise InputError(
            f"{file.source}: it nests deeper than {limits.HTML_NESTING} levels. "
            "Save the article as text."
        )
    return tree


def _decode(file: File) -> str:
    """UTF-8 if it is valid; else what the page declares; else as any other text."""
    declared = _CHARSET.search(file.data[:4096])
    if declared and not _UNTRUSTED.match(label := declared[1].decode()):
        for encoding in ("utf-8-sig", label):
            with suppress(ValueError, LookupError):
                return file.data.decode(encoding)
    return file.text


def _no_article(file: File) -> InputError:
    return InputError(
        f"{file.source}: the page has no article text. If scripts draw it, save it again from "
        "the browser as a complete page, or as text."
    )
