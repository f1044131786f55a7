"""Saved web pages: the headline and main text, without menus, adverts and comments."""

import warnings
from typing import Any

from lxml.html import HtmlElement

from graphcoref.errors import InputError
from graphcoref.formats.readers import exports, factiva, nexis, page_layout
from graphcoref.formats.readers.cleaning import prose_record
from graphcoref.formats.readers.markup import decode_markup, parse_html, visible_text
from graphcoref.formats.readers.record import ReadOptions, Record
from graphcoref.formats.sources import File

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", "SOCKS support")  # about downloads, of which we make none
    import trafilatura

_SITE_NAME = "normalize-space(//meta[(@property | @name) = 'og:site_name']/@content)"
_DATES = {"extensive_search": False, "original_date": True, "max_date": "2100-01-01"}


def read_html(file: File, options: ReadOptions) -> list[Record]:
    """The article of a page, or the articles of a database's export."""
    return page_records(file)


def page_records(file: File, *, charset: str | None = None, url: str | None = None) -> list[Record]:
    """The same, given what an archive knows of the page."""
    tree = parse_html(decode_markup(file, charset), file.source)
    text = visible_text(tree)
    if articles := factiva.split(tree) or nexis.split(text):
        return exports.as_records(articles, file)
    page_layout.drop_furniture(tree)
    is_several = exports.has_repeated_marks(text) or page_layout.count_articles(tree) > 1
    record = _article(tree, file, url)
    return [exports.unsplit(record) if is_several else record]


def _article(tree: HtmlElement, file: File, url: str | None) -> Record:
    """The text, with the title, author, site, address and date that the page declares."""
    declared = page_layout.declarations(tree)
    date = trafilatura.extract_metadata(declared, date_config=dict(_DATES)).date
    site = tree.xpath(_SITE_NAME)
    headline = page_layout.take_headline(tree)
    page_layout.mark_paragraphs(tree)
    page: Any = trafilatura.bare_extraction(
        tree, include_comments=False, with_metadata=True, date_extraction_params=dict(_DATES)
    )
    if page is None or not (paragraphs := page_layout.paragraphs(page.body)):
        raise InputError(
            f"{file.source}: the page has no article text. If scripts draw it, save it again from "
            "the browser as a complete page, or as text."
        )
    if headline and not paragraphs[0].startswith(headline):
        paragraphs.insert(0, headline)
    fields = {
        "date": date,
        "title": headline or page.title,
        "author": page.author,
        "url": page.url or url,
        "source": site,
    }
    return prose_record("\n\n".join(paragraphs), fields, file.source, file.name)
