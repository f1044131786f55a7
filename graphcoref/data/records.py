"""Documents to and from records: the dictionaries of JSON Lines input and of a saved result."""

import math
import re
import warnings
from collections.abc import Mapping
from dataclasses import asdict
from numbers import Integral, Real
from typing import Any

from graphcoref.data import limits
from graphcoref.data.dates import read_date
from graphcoref.data.documents import Document, MentionSpan, Parse, Span
from graphcoref.data.validation import check_document
from graphcoref.errors import GraphcorefWarning, InputError

FIELDS = ("id", "text", "date", "sentences", "parse", "mentions")

_SURROGATE = re.compile("[\ud800-\udfff]")
_TYPE_LABELS = {
    "person": "person per human",
    "organization": "organization organisation org",
    "place": "place loc location gpe fac",
    "time": "time date",
}
_TYPES = {label: name for name, labels in _TYPE_LABELS.items() for label in labels.split()}


def entity_type(label: str) -> str:
    """Our name for a corpus's or a tagger's entity type."""
    return _TYPES.get(label.lower(), "other")


def document_from_record(
    record: Mapping[str, Any], *, default_id: str, source: str, date_order: str | None = None
) -> Document:
    """A checked document. A date that cannot be read stays in `meta`, as it was spelled."""
    if not isinstance(record.get("text"), str):
        found = ", ".join(map(str, list(record)[:12])) or "none"
        raise InputError(
            f'{source}: there is no "text" string (fields: {found}). '
            "Add one, or name the field with --text-column."
        )
    meta = {key: value for key, value in record.items() if key not in FIELDS}
    if isinstance(meta.get("meta"), Mapping) and not meta["meta"].keys() & meta.keys():
        meta |= meta.pop("meta")
    spelled = plain(record.get("date"), source)
    date = read_date(spelled, order=date_order) if spelled else None
    if spelled and date is None:
        meta["date"] = spelled
    document = Document(
        id=_read_id(record.get("id"), default_id, source),
        text=plain(record["text"], source),
        date=date,
        meta=plain(meta, source),
        sentences=read_sentences(record.get("sentences"), source),
        parse=read_parse(record.get("parse"), source),
        mentions=_read_mentions(record.get("mentions"), source),
        source=source,
    )
    check_document(document)
    for given, mention in zip(record.get("mentions") or (), document.mentions or (), strict=True):
        said, found = given.get("text"), document.text[mention.start : mention.end]
        if isinstance(said, str) and not mention.spans and _squeeze(said) != _squeeze(found):
            warnings.warn(
                f"{source}: a mention says {said!r:.60}, but its offsets give {found!r:.60}. "
                "They are used as given; count Unicode code points from 0, end exclusive.",
                GraphcorefWarning,
                stacklevel=2,
            )
            break
    return document


def document_to_record(document: Document) -> dict[str, Any]:
    """The document as a result holds it: without mentions, which a result lists itself."""
    sentences, parse = document.sentences, document.parse
    return {
        "id": document.id,
        "text": document.text,
        "date": document.date,
        "meta": plain(document.meta, f'document "{document.id}"'),
        "sentences": None if sentences is None else [list(map(list, each)) for each in sentences],
        "parse": parse and {name: list(column) for name, column in asdict(parse).items()},
    }


def plain(value: Any, source: str, depth: int = 0) -> Any:
    """The value as UTF-8 JSON can hold it. Half a surrogate pair becomes U+FFFD, in place."""
    if depth > limits.NESTING:
        raise InputError(f"{source}: it nests deeper than {limits.NESTING} levels. Flatten it.")
    # The commonest types come first, since a test against an abstract class is slow.
    if type(value) is str:
        return value if value.isascii() else _SURROGATE.sub("\ufffd", value)
    if value is None or type(value) in (bool, int):
        return value
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, Mapping):
        return {plain(str(key), source): plain(value[key], source, depth + 1) for key in value}
    if isinstance(value, list | tuple):
        return [plain(item, source, depth + 1) for item in value]
    return _SURROGATE.sub("\ufffd", str(value))


def read_offset(value: Any, source: str) -> int:
    """A whole number, also if it was saved as 5.0 or "5"."""
    if type(value) is int:
        return value
    if digits := re.fullmatch(r"\s*(-?[0-9]{1,18})(\.0*)?\s*", str(plain(value, source))):
        return int(digits[1])
    raise InputError(f"{source}: {value!r:.40} is no offset. Use a whole number.")


def read_spans(value: Any, source: str) -> tuple[Span, ...]:
    """A list of [start, end] pairs."""
    if not _is_list(value) or not all(_is_list(pair) and len(pair) == 2 for pair in value):
        raise InputError(f"{source}: expected a list of offset pairs, such as [[0, 4], [5, 11]].")
    return tuple((read_offset(start, source), read_offset(end, source)) for start, end in value)


def _squeeze(text: str) -> str:
    return "".join(text.split())


def _is_list(value: Any) -> bool:
    return isinstance(value, list | tuple)


def _read_id(value: Any, default: str, source: str) -> str:
    value = plain(value, source)
    if isinstance(value, list | dict):
        raise InputError(f'{source}: the "id" is a list or an object. Use a string or a number.')
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return plain(default, source) if value in (None, "") else str(value)


def read_sentences(value: Any, source: str) -> tuple[tuple[Span, ...], ...] | None:
    """The tokens of each sentence that has any."""
    if value is None:
        return None
    if not _is_list(value):
        raise InputError(f'{source}: "sentences" is no list. Give a list of tokens for each.')
    sentences = (read_spans(sentence, f'{source}, "sentences"') for sentence in value)
    return tuple(sentence for sentence in sentences if sentence)


def read_parse(value: Any, source: str) -> Parse | None:
    """The four columns of a parse."""
    if value is None:
        return None
    types = {"lemmas": str, "tags": str, "heads": int, "relations": str}
    value = plain(value, source)
    for name, wanted in types.items():
        column = value.get(name) if isinstance(value, dict) else None
        if not isinstance(column, list) or not all(type(item) is wanted for item in column):
            raise InputError(f'{source}: "parse" needs a list of {name}. Mend or remove it.')
    return Parse(**{name: tuple(value[name]) for name in types})


def _read_mentions(value: Any, source: str) -> tuple[MentionSpan, ...] | None:
    if value is None:
        return None
    if not _is_list(value):
        raise InputError(f'{source}: "mentions" is no list. Give a list of objects, or remove it.')
    return tuple(
        read_mention(mention, f"{source}, mention {number}")
        for number, mention in enumerate(value, 1)
    )


def read_mention(record: Any, source: str) -> MentionSpan:
    """One item of "mentions", without its chain."""
    if not isinstance(record, Mapping) or not {"start", "end", "kind"} <= record.keys():
        raise InputError(f'{source}: it needs "start", "end" and "kind" (event or entity).')
    kind, label = str(record["kind"]).strip().lower(), record.get("type")
    return MentionSpan(
        start=read_offset(record["start"], source),
        end=read_offset(record["end"], source),
        kind=kind,
        type=entity_type(str(label)) if label and kind == "entity" else None,
        spans=read_spans(record.get("spans") or (), f'{source}, "spans"'),
    )
