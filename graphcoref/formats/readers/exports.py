"""Running text as one document, or as several if it is the export of a news database."""

import re
from collections.abc import Sequence
from dataclasses import replace

from graphcoref.data.validation import check_length
from graphcoref.formats.decoding import split_lines
from graphcoref.formats.readers import nexis
from graphcoref.formats.readers.cleaning import prose_record
from graphcoref.formats.readers.record import Article, Record
from graphcoref.formats.sources import File

UNSPLIT = (
    "it seems to hold several articles, but cannot be split, and is read as one. Save each on its "
    "own, or export them as CSV, from Nexis as DOCX, or from Factiva as HTML."
)

# Lines that databases print once for each article.
_MARKS = [
    re.compile(rf"(?im)^[ \t]*(?:{line})\s*?$")
    for line in (
        r"document \w{25}|end of document",
        r"(document|article) \d+ of \d+|\d+ of \d+ documents",
        r"(length:\s)?[\d,]+ words",
        r"(load-date|proquest document id):.*",
        r"(byline|headline|full text):.*",
    )
]


def articles_in(text: str, file: File) -> list[Record]:
    """The articles of a Nexis export, or else the whole text."""
    if articles := nexis.split(text):
        return as_records(articles, file)
    check_length(text, file.source)
    record = prose_record(text, {}, file.source, file.name)
    dates = sum(bool(nexis.date_in(line)) for line in split_lines(text))
    return [unsplit(record) if dates > 2 or has_repeated_marks(text) else record]


def as_records(articles: Sequence[Article], file: File) -> list[Record]:
    """Each text begins with its headline, as that of a web page does."""
    records = []
    for number, (fields, body) in enumerate(articles, 1):
        text = "\n\n".join(filter(None, [fields.get("title"), body]))
        place, name = f"{file.source}, article {number}", f"{file.name}-{number}"
        record = prose_record(text, fields, place, name)
        records.append(unsplit(record) if has_repeated_marks(body) else record)
    return records


def has_repeated_marks(text: str) -> bool:
    """Whether a line that databases print once for each article comes more than once."""
    return any(len(mark.findall(text)) > 1 for mark in _MARKS)


def unsplit(record: Record) -> Record:
    """The record, with the warning that it may be several articles."""
    return replace(record, cautions=(*record.cautions, UNSPLIT))
