"""What tools leave in a text that is no part of the article: markup, base64 and cut-off marks."""

import html.entities
import re
from collections.abc import Mapping
from dataclasses import replace

from lxml.html import defs

from graphcoref.errors import InputError
from graphcoref.formats.readers.markup import parse_html, visible_text
from graphcoref.formats.readers.record import ReadOptions, Record

CUT_OFF = "the text was cut off by the tool that saved it. For whole chains, fetch whole articles."
ENCODED_DATA = "the text holds encoded data (base64), which is left out."

_TAG = rf"(?:{'|'.join(sorted(defs.tags | {'main', 'picture'}))}|\w+:\w+)"
# One opening tag proves nothing: prose may speak of <b>, or say that a<b and c>d.
_MARKUP = re.compile(rf"</{_TAG}>|<(?:br|p|hr) ?/?>|<(?:img|p|br) [^<>]*=[^<>]*>", re.IGNORECASE)
_NO_TAG = re.compile(rf"<(?!/?{_TAG}[\s/>]|!)", re.IGNORECASE)  # as in Acme <ACME.N>
_ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|\w{2,31});")
_CUT_MARK = re.compile(r"\[\+?[0-9,]+\schars\]|\[(?:…|\.\.\.)\]\s*\Z")

_DIGIT = "[A-Za-z0-9+/]"
_BASE64 = re.compile(
    rf"data:[\w/+.;=-]{{0,80}};base64,{_DIGIT}*+(?:\r?\n{_DIGIT}{{60,}}+)*+=*"
    rf"|(?<!{_DIGIT})(?:{_DIGIT}{{200,}}+=*"
    rf"|(?:{_DIGIT}{{60,}}+\r?\n){{3,}}+(?:{_DIGIT}++=*(?![^\r\n]))?)"
)


def cleaned(record: Record, options: ReadOptions) -> Record | InputError:
    """A row or an object with only prose in its text, unless offsets point into that text."""
    fields = record.fields
    has_offsets = any(fields.get(name) is not None for name in ("mentions", "sentences"))
    if has_offsets or options.keep_text or not isinstance(fields.get("text"), str):
        return record
    try:
        text, cautions = clean_text(fields["text"], record.source)
    except InputError as error:
        return error
    return replace(record, fields={**fields, "text": text}, cautions=(*record.cautions, *cautions))


def clean_text(text: str, source: str) -> tuple[str, list[str]]:
    """The prose of a text, and what the user should know of the rest."""
    text, blobs = _BASE64.subn("", without_markup(text, source))
    text, cuts = _CUT_MARK.subn("", text)
    cautions = [caution for caution, found in [(ENCODED_DATA, blobs), (CUT_OFF, cuts)] if found]
    return text.rstrip() if cautions else text, cautions


def without_markup(text: str, source: str) -> str:
    """The text without HTML's tags and entities. One that has none stays as it is."""
    if not _MARKUP.search(text):
        text = _ENTITY.sub(_character, text)  # which may bring out markup that was escaped
    if _MARKUP.search(text):
        return visible_text(parse_html(_NO_TAG.sub("&lt;", text), source))
    return text


def prose_record(text: str, fields: Mapping[str, str | None], source: str, name: str) -> Record:
    """A record of running text, with spaces for any base64 so that offsets hold."""
    text, blobs = _BASE64.subn(lambda blob: " " * len(blob[0]), text)
    known = {key: value for key, value in fields.items() if value}
    return Record(known | {"text": text}, source, name, cautions=(ENCODED_DATA,) if blobs else ())


def _character(entity: re.Match[str]) -> str:
    # `unescape` alone would also read the start of "&notes;" as "¬".
    is_known = entity[0][1] == "#" or entity[0][1:] in html.entities.html5
    return html.unescape(entity[0]) if is_known else entity[0]
