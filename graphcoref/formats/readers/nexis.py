"""Splits the text of a Nexis export, whatever kind of file it came in.

In the classic layout, "1 of 3 DOCUMENTS" opens an article: then come its source, date and
headline, fields such as "LENGTH: 50 words", the text, and more fields. In the newer one, an article
has its headline, source and date, fields, "Body", the text, more fields and "End of Document".
"""

import re
from collections.abc import Iterable, Sequence

from graphcoref.formats.decoding import split_lines
from graphcoref.formats.readers.record import Article

_HINT = re.compile(r"(?i)of\s+(\d+\s+)?document")  # spares other texts the tidying
_OPENING = re.compile(r"(?im)^ *(?:focus - )?\d+ of \d+ documents? *$")
_CLOSING = re.compile(r"(?im)^ *end of document *$")
_COVER = re.compile(r"(?im)^ *(download request|time of request|job number|client/matter):")
_COPYRIGHT = re.compile(r"(?i)copyright (\d{4}|©|\(c\))|all rights reserved")

# Only known names count: a transcript's "OBAMA: Thank you." is text.
_OPENING_FIELDS = "headline|byline|section|length|dateline|highlight|series"
_CLOSING_FIELDS = (
    "load-date|language|publication-type|document-type|journal[- ]code|graphic|type|url|subject|"
    "company|organization|ticker|industry|person|geographic|country|state|city"
)
_OPENING_FIELD = re.compile(rf"(?i)({_OPENING_FIELDS}):")
_FIELD = re.compile(rf"(?i)({_OPENING_FIELDS}|{_CLOSING_FIELDS}): ?(.*)")

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_DATE_LINE = re.compile(
    rf"(?i)(?:{_WEEKDAY},? )?((?:{_MONTH} \d\d?|\d\d?\.? [^\W\d]{{3,10}}|{_MONTH}),? \d{{4}}"
    rf"|\d{{4}}-\d\d-\d\d)(?:,? (?:{_WEEKDAY}|\d\d?:\d\d|[\w ]*edition).{{0,100}})?"
)
_ABOVE_THE_DATE = 3  # lines or paragraphs, where nothing else marks the end of the heading


def split(text: str) -> list[Article]:
    """The articles, or none if the text is no export."""
    if not _HINT.search(text):
        return []
    text = "\n".join(" ".join(line.split()) for line in split_lines(text))
    before, *parts = _OPENING.split(text)
    if parts:
        # What stands before the first article is as a rule a cover page.
        is_cover = _COVER.search(before) or len(before.split()) < 20
        articles = [_classic(part) for part in ([] if is_cover else [before]) + parts]
    elif len(_CLOSING.findall(text)) > (0 if "\nBody\n" in text else 1):
        articles = [_newer(part) for part in _CLOSING.split(text) if part.strip()]
    else:
        return []
    return articles if any("date" in article.fields for article in articles) else []


def date_in(line: str) -> str | None:
    """The date of a line that gives one and little else, as "May 13, 2024 Monday" does."""
    found = _DATE_LINE.fullmatch(line.strip())
    return found[1] if found else None


def _classic(text: str) -> Article:
    blocks = [" ".join(block.split()) for block in text.split("\n\n") if block.strip()]
    start, fields = 0, {}
    if dated := _dated(blocks[: _ABOVE_THE_DATE + 1]):
        (at, date), start = dated[0], dated[0][0] + 1
        sources = [block for block in blocks[:at] if not _COPYRIGHT.match(block)]
        fields = {"source": " ".join(sources), "date": date}
    # A headline, which may be missing, is whatever stands between the date and the first field.
    for end, block in enumerate(blocks[start : start + 4], start):
        if _OPENING_FIELD.match(block):
            fields["title"], start = " ".join(blocks[start:end]), end
            break
    start, end = _text_between_fields(blocks, start)
    fields |= _fields(blocks[:start] + blocks[end:])
    fields["title"] = fields.pop("headline", fields.get("title", ""))
    return Article(fields, "\n\n".join(blocks[start:end]))


def _newer(text: str) -> Article:
    lines = text.strip().split("\n")
    filled = [number for number, line in enumerate(lines) if line]
    words = [lines[number] for number in filled]
    body = words.index("Body") if "Body" in words else None
    start, fields = 0, {}
    if dated := _dated(words[: _ABOVE_THE_DATE + 1 if body is None else body]):
        at, date = dated[0 if body is None else -1]
        # A cover page runs straight into the first headline.
        above = words[max(0, at - 2) if _COVER.search("\n".join(words[:at])) else 0 : at]
        source = above.pop() if len(above) > 1 else ""
        fields = {"title": " ".join(above), "source": source, "date": date}
        start = (at if body is None else body) + 1
    start, end = _text_between_fields(words, start)
    fields |= _fields(words[:start] + words[end:])
    kept = "\n".join(lines[filled[start] : filled[end - 1] + 1]) if start < end else ""
    return Article(fields, re.sub(r"\n{3,}", "\n\n", kept))


def _dated(lines: Sequence[str]) -> list[tuple[int, str]]:
    return [(number, date) for number, line in enumerate(lines) if (date := date_in(line))]


def _text_between_fields(lines: Sequence[str], start: int) -> tuple[int, int]:
    """The first line of the text, from `start` on, and the first line after it."""
    while start < len(lines) and _is_apparatus(lines[start]):
        start += 1
    end = len(lines)
    # Fields that we do not know may follow either of these.
    for mark in ("load-date:.*", "classification"):
        marked = (n for n in range(start, end) if re.fullmatch(mark, lines[n], re.IGNORECASE))
        end = max(marked, default=end)
    while start < end and _is_apparatus(lines[end - 1]):
        end -= 1
    return start, end


def _is_apparatus(line: str) -> bool:
    return bool(_FIELD.fullmatch(line) or _COPYRIGHT.match(line))


def _fields(lines: Iterable[str]) -> dict[str, str]:
    return {found[1].lower(): found[2] for line in lines if (found := _FIELD.fullmatch(line))}
