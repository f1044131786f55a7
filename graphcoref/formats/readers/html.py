"""Saved web pages: the headline and main text, without menus, adverts and comments."""

import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import lxml.etree
import lxml.html

from graphcoref.data import limits
from graphcoref.errors import InputError
from graphcoref.formats.readers import page_layout
from graphcoref.formats.readers.record import ReadOptions, Record
from graphcoref.formats.sources import File

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", "SOCKS support")  # about downloads, of which we make none
    import trafilatura

_CHARSET = re.compile(rb"""(?:charset|encoding)\s*=\s*["']?([\w-]+)""", re.IGNORECASE)
# These labels often stand on files that were saved as something else since.
_UNTRUSTED = re.compile(r"utf|iso-?8859-1$|latin-?1$|us-ascii|windows-1252", re.IGNORECASE)
_NOT_IN_LXML = re.compile(r"[\x00-\x09\x0b-\x1f\ufffe\uffff]")
_SITE_NAME = "normalize-space(//meta[(@property | @name) = 'og:site_name']/@content)"
_DATES = {"extensive_search": False, "original_date": True, "max_date": "2100-01-01"}


def read_html(file: File, options: ReadOptions) -> Iterator[Record]:
    """One document, with the title, author, site, address and date that the page declares."""
    tree = _parse(file)
    page_layout.drop_furniture(tree)
    declared = page_layout.declarations(tree)
    date = trafilatura.extract_metadata(declared, date_config=dict(_DATES)).date
    site = tree.xpath(_SITE_NAME)
    headline = page_layout.take_headline(tree)
    page_layout.mark_paragraphs(tree)
    page: Any = trafilatura.bare_extraction(
        tree, include_comments=False, with_metadata=True, date_extraction_params=dict(_DATES)
    )
    if page is None or not (paragraphs := page_layout.paragraphs(page.body)):
        raise _no_article(file)
    if headline and not paragraphs[0].startswith(headline):
        paragraphs.insert(0, headline)
    fields = {"date": date, "title": headline or page.title, "author": page.author, "url": page.url}
    fields = {name: value for name, value in (fields | {"source": site}).items() if value}
    yield Record(fields | {"text": "\n\n".join(paragraphs)}, file.source, file.name)


def _parse(file: File) -> lxml.html.HtmlElement:
    if len(file.data) > limits.HTML_BYTES:
        raise InputError(
            f"{file.source}: a page may have {limits.HTML_BYTES >> 20} MB. Save it as HTML only."
        )
    markup = _NOT_IN_LXML.sub(" ", _decode(file)).encode(errors="replace")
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
