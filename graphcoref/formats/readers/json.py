"""JSON Lines, and JSON that holds one document or a list of them."""

import json
import re
from collections.abc import Iterator
from typing import Any

from graphcoref.data import limits
from graphcoref.errors import InputError
from graphcoref.formats.decoding import split_lines
from graphcoref.formats.readers.cleaning import cleaned
from graphcoref.formats.readers.columns import candidates, choose_columns, rename
from graphcoref.formats.readers.record import ReadOptions, Record
from graphcoref.formats.sources import File

_DECODER = json.JSONDecoder(strict=False)  # a raw tab in a string is plain enough
_GAP = re.compile(r"[\s,\ufeff]*")


def read_json(file: File, options: ReadOptions) -> Iterator[Record | InputError]:
    """A record for each object, or an error that leaves the others readable."""
    for number, (value, source) in enumerate(json_items(file, options.text_column), 1):
        if isinstance(value, InputError):
            yield value
        elif not isinstance(value, dict):
            yield InputError(f'{source}: this is no JSON object. Write {{"text": "..."}}.')
        else:
            try:
                fields = rename(value, choose_columns(_names(value, options), options, source))
            except InputError as error:
                yield error
            else:
                yield cleaned(Record(fields, source, f"{file.name}-{number}"), options)


def json_items(file: File, text_column: str | None = None) -> Iterator[tuple[Any, str]]:
    """Each item with its place, whether they stand one a line, indented or in a list."""
    try:
        values = _values(file.text)
    except (ValueError, RecursionError) as error:
        lines = split_lines(file.text)
        first = next(line.strip() for line in lines if line.strip())
        one_a_line = file.suffix != ".json" or first.endswith("}")
        if first in ("{", "[") or not one_a_line:
            raise _malformed(error, file.source, getattr(error, "lineno", 1)) from None
        values = list(_line_values(lines, file.source))
    if len(values) == 1 and (items := _listed(values[0][0], text_column)) is not None:
        yield from ((item, f"{file.source}, item {n}") for n, item in enumerate(items, 1))
    else:
        yield from ((value, f"{file.source}, line {line}") for value, line in values)


def _names(item: dict[str, Any], options: ReadOptions) -> list[str]:
    """The field names, less an empty "text": news-please has one beside its "maintext"."""
    is_vacant = item.get("text") is None and not options.text_column
    return [name for name in item if not (name == "text" and is_vacant)]


def _values(text: str) -> list[tuple[Any, int]]:
    """The JSON values that follow one another in a text, with their line numbers."""
    values, position, counted, line = [], 0, 0, 1
    while (position := _GAP.match(text, position).end()) < len(text):  # type: ignore[union-attr]
        line += len(split_lines(text[counted:position])) - 1
        counted = position
        value, position = _DECODER.raw_decode(text, position)
        values.append((value, line))
    return values


def _line_values(lines: list[str], source: str) -> Iterator[tuple[Any, int]]:
    for number, line in enumerate(lines, 1):
        try:
            yield from ((value, number) for value, _ in _values(line))
        except (ValueError, RecursionError) as error:
            yield _malformed(error, source, number), number


def _listed(value: Any, text_column: str | None) -> list[Any] | None:
    """The items of a list, also one in a wrapper such as {"articles": [...]}, or of a table."""
    if isinstance(value, dict) and _is_by_column(value) and candidates("text", value, text_column):
        labels = dict.fromkeys(label for column in value.values() for label in column)
        return [{name: column.get(label) for name, column in value.items()} for label in labels]
    if isinstance(value, dict) and not candidates("text", value, text_column):
        lists = [
            inner
            for name, inner in value.items()
            if name != "mentions" and isinstance(inner, list) and inner
            if all(isinstance(item, dict) for item in inner)
            if candidates("text", inner[0], text_column)
        ]
        return lists[0] if len(lists) == 1 else None
    return value if isinstance(value, list) else None


def _is_by_column(value: dict[str, Any]) -> bool:
    """Whether it is a table as pandas writes one: {"text": {"0": ..., "1": ...}, ...}."""
    return all(isinstance(column, dict) for column in value.values())


def _malformed(error: Exception, source: str, line: int) -> InputError:
    if isinstance(error, RecursionError):
        return InputError(
            f"{source}, line {line}: it nests deeper than {limits.NESTING} levels. Flatten it."
        )
    cause = "a number is too long"
    if isinstance(error, json.JSONDecodeError):
        cause = f"{error.msg.removesuffix(' at')} at column {error.colno}"
    return InputError(f"{source}, line {line}: this is not valid JSON ({cause}). Mend that line.")
