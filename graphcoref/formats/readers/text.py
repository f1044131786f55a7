"""Plain text and Markdown."""

import re
from collections.abc import Iterator

import yaml
from markdown_it import MarkdownIt
from markdown_it.token import Token

from graphcoref.data.validation import check_length
from graphcoref.formats.readers.cleaning import prose_record
from graphcoref.formats.readers.exports import articles_in
from graphcoref.formats.readers.record import ReadOptions, Record
from graphcoref.formats.sources import File

_FRONT_MATTER = re.compile(r"---[ \t]*\n(.{0,20000}?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)


def read_text(file: File, options: ReadOptions) -> list[Record]:
    """The text as it stands, so that offsets hold in the file, or the articles of an export."""
    return articles_in(file.text, file)


def read_markdown(file: File, options: ReadOptions) -> Iterator[Record]:
    """The prose without markup or code, and the simple fields of any front matter."""
    check_length(file.text, file.source)
    fields, body = _split_front_matter(re.sub(r"\r\n?", "\n", file.text))
    blocks = MarkdownIt().enable(["table", "strikethrough"]).parse(body)
    paragraphs = ["".join(map(_prose, block.children or ())).strip() for block in blocks]
    yield prose_record("\n\n".join(filter(None, paragraphs)), fields, file.source, file.name)


def _prose(token: Token) -> str:
    if token.type in ("softbreak", "hardbreak") or token.content.startswith("<br"):
        return " "
    return token.content if token.type in ("text", "code_inline") else ""


def _split_front_matter(text: str) -> tuple[dict[str, str], str]:
    if not (found := _FRONT_MATTER.match(text)):
        return {}, text
    try:
        fields = yaml.load(found[1], yaml.BaseLoader)  # makes nothing but strings
    except (yaml.YAMLError, RecursionError):
        return {}, text
    if not isinstance(fields, dict):
        return {}, text
    simple = {name.lower(): value for name, value in fields.items() if isinstance(value, str)}
    return simple, text[found.end() :]
