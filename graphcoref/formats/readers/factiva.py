"""Splits a page of articles that was saved from Factiva, with or without its field codes."""

import re

from lxml.html import HtmlElement

from graphcoref.formats.readers.markup import visible_text
from graphcoref.formats.readers.record import Article

_ARTICLE_CLASS = re.compile(r"article [a-z]{2,4}Article")  # "en", "de", "zhcn" and so on
_CODES = {"HD": "title", "SN": "source", "PD": "date", "BY": "byline", "AN": "accession number"}
_TEXT_CODES = ("LP", "TD")  # the lead paragraphs, and the rest
_LENGTH = re.compile(r"[\d,.]+ \w+")
_TIME = re.compile(r"\d\d?:\d\d.{0,10}")


def split(page: HtmlElement) -> list[Article]:
    """The articles, or none if the page is no export."""
    found = (div for div in page.iter("div") if _ARTICLE_CLASS.fullmatch(div.get("class", "")))
    return [_coded(element) or _displayed(element) for element in found]


def _coded(article: HtmlElement) -> Article | None:
    """A table with a row for each field: its code, then its value."""
    rows = article.xpath("./table/tr[td[2]] | ./table/tbody/tr[td[2]]")
    cells = {_line(code): value for code, value, *_ in (row.findall("td") for row in rows)}
    if "PD" not in cells:
        return None
    fields = {name: _line(cells[code]) for code, name in _CODES.items() if code in cells}
    texts = [visible_text(cells[code]) for code in _TEXT_CODES if code in cells]
    return Article(fields, "\n\n".join(filter(None, texts)))


def _displayed(article: HtmlElement) -> Article:
    """Unlabelled lines: after the length come the date, perhaps a time, and the source."""
    lines = [
        line for div in article.xpath("./div[not(@*)]") if not _TIME.fullmatch(line := _line(div))
    ]
    at = next((n for n, line in enumerate(lines) if _LENGTH.fullmatch(line)), len(lines))
    fields = dict(zip(("length", "date", "source"), lines[at:], strict=False))
    for name, path in [("title", "*[@id='hd']"), ("byline", "*[@class='author']")]:
        fields[name] = " ".join(map(_line, article.findall(path)))
    paragraphs = article.xpath(".//*[contains(@class, 'articleParagraph')]")
    return Article(fields, "\n\n".join(filter(None, map(visible_text, paragraphs))))


def _line(element: HtmlElement) -> str:
    return " ".join(visible_text(element).split())
