"""What trafilatura gets wrong on news pages: their headlines, layouts, paragraphs and dates."""

import re
from collections.abc import Iterator
from copy import deepcopy

from lxml.etree import _Element, strip_tags
from lxml.html import Element, HtmlElement

_FURNITURE = """
    //nav | //aside | //footer[not(ancestor::article)]
    | //noscript[string-length(normalize-space()) < 300]"""
_CROSS_REFERENCE = re.compile(r"(?i)(read (more|also|next)|also read|see also|related)\s*:")
_TITLES = "//title/text() | //meta[@property='og:title']/@content"
_TITLE_SEPARATOR = re.compile(r" (?:[-–—|·•»]|::) ")
_PLAIN_HEADLINE = "//h1[not(.//a or ancestor::a or contains(@class, 'site-title'))]"
_DECLARATIONS = """
    //meta | //link[@rel='canonical'] | //script[@type='application/ld+json'] | //time
    | //*[not(*)][contains(@class, 'date') or contains(@class, 'published') or @itemprop]"""
_WHOLE_ARTICLES = """
    //article[not(.//article)][.//h1 or .//h2][count(.//p[string-length() > 80]) > 1]"""
_TABLE_PARTS = ("table", "thead", "tbody", "tfoot", "tr", "td", "th")
_LAYOUT_TABLES = "//table[.//table or .//p or .//td[br[2]]]"
_INLINE = ("hi", "ref", "del", "code")  # among the tags of trafilatura's own trees


def drop_furniture(page: HtmlElement) -> None:
    """Removes menus, sidebars and links to other stories, which lend a page their words."""
    links = (p for p in page.xpath("//p[.//a]") if _CROSS_REFERENCE.match(_words(p)))
    for element in [*page.xpath(_FURNITURE), *links]:
        element.drop_tree()


def count_articles(page: HtmlElement) -> int:
    """How many articles have a headline and paragraphs, as teasers and comments do not."""
    return len(page.xpath(_WHOLE_ARTICLES))


def declarations(page: HtmlElement) -> HtmlElement:
    """A page of only the elements that may declare a date, so that none is taken from prose."""
    declared = Element("html")
    for element in page.xpath(_DECLARATIONS):
        declared.append(copy := deepcopy(element))
        copy.tail = None
    return declared


def take_headline(page: HtmlElement) -> str | None:
    """Removes and returns the heading that repeats the title, or else the first plain <h1>."""
    titles = [_TITLE_SEPARATOR.split(" ".join(title.split())) for title in page.xpath(_TITLES)]
    wanted = [max(parts, key=len) for parts in titles]  # the other parts name the site
    for heading in page.xpath("//h1 | //h2"):
        text = _words(heading)
        for title in wanted:
            if title in text and 2 * len(title) > len(text):
                heading.drop_tree()
                # The name of a section may stand beside it, in a part of its own.
                return title if title in map(_words, heading.xpath(".//*")) else text
    site = {part for parts in titles for part in parts}
    for heading in page.xpath(_PLAIN_HEADLINE):
        if (text := _words(heading)) and text not in site:
            heading.drop_tree()
            return text
    return None


def mark_paragraphs(page: HtmlElement) -> None:
    """Rewrites the markup whose paragraphs the extractor would join, or whose words it drops."""
    for table in page.xpath(_LAYOUT_TABLES):
        for part in list(table.iter(*_TABLE_PARTS)):
            part.tag = "div"
    for block in page.xpath("//pre[not(.//code)]"):
        first, *others = re.split(r"\n\s*\n", block.text_content())
        if others:
            block.text, block[:] = first, [Element("br") for _ in others]
            for line_break, paragraph in zip(block, others, strict=True):
                line_break.tail = paragraph
    for paragraph in page.xpath("//p[.//time]"):
        strip_tags(paragraph, "time")


def paragraphs(body: _Element) -> list[str]:
    """The text of each paragraph, heading, item and cell of an extracted tree, without markup."""
    blocks = "".join(_pieces(body)).split("\0")
    return [text for block in blocks if (text := re.sub(r"[ \n]+", " ", block).strip())]


def _pieces(element: _Element) -> Iterator[str]:
    border = "" if element.tag in _INLINE else "\0"
    yield border + (element.text or "")
    for child in element:
        yield from _pieces(child)
        yield child.tail or ""
    yield border


def _words(element: HtmlElement) -> str:
    parts = element.xpath(".//text() | .//br")
    return " ".join("".join(part if isinstance(part, str) else " " for part in parts).split())
