"""Reads corrections, about pairs of mentions and about names, and refuses contradictory ones."""

import re
from collections.abc import Iterable, Iterator, Mapping
from numbers import Real
from pathlib import Path
from typing import Any

from graphcoref.data.citation import simplify
from graphcoref.data.corrections import UNPLACED, Corrections, MentionKey, NameRule, Pair
from graphcoref.data.records import plain, read_offset
from graphcoref.errors import InputError
from graphcoref.formats import grids
from graphcoref.formats.contradictions import refuse_contradictions
from graphcoref.formats.readers.json import json_items
from graphcoref.formats.sources import File, open_file

GivenCorrections = Corrections | str | Path | Iterable[Mapping[str, Any]]

_HEADER = "relation,document_a,start_a,end_a,document_b,start_b,end_b"
_RELATIONS = {
    **dict.fromkeys(("mustlink", "must", "same"), "same"),
    **dict.fromkeys(("cannotlink", "cannot", "different"), "different"),
    "rename": "rename",
}
_COLUMN = re.compile(r"(document|doc|start|end)(?:id)?([ab12])")
_NAME_COLUMN = re.compile(r"names?[a-z0-9]?")


def read_corrections(path: str | Path) -> Corrections:
    """Reads CSV, TSV, xlsx, JSON Lines or JSON. Each keeps its first place in the file."""
    return _gather(_items(open_file(path)))


def as_corrections(given: GivenCorrections | None) -> Corrections:
    """Takes a file's path, or dicts like the lines of one, or what `read_corrections` returns."""
    if isinstance(given, str | Path):
        return read_corrections(given)
    if isinstance(given, Corrections):
        refuse_contradictions(given)
        return given
    items = [given] if isinstance(given, Mapping) else given or ()
    return _gather((f"{UNPLACED}, item {number}", item) for number, item in enumerate(items, 1))


def _gather(items: Iterable[tuple[str, Any]]) -> Corrections:
    pairs: dict[str, dict[Pair, str]] = {"same": {}, "different": {}}
    rules = []
    for source, item in items:
        if not isinstance(item, Mapping):
            raise InputError(f'{source}: write {{"relation": ..., "names": [..., ...]}}.')
        fields = {simplify(name): value for name, value in item.items()}
        if (relation := _RELATIONS.get(simplify(fields.get("relation")))) is None:
            raise InputError(
                f"{source}: the relation is {fields.get('relation')!r:.40}. "
                'Write "same", "different" or "rename".'
            )
        names, mentions = _names(fields, source), _mentions(fields, source)
        # Beside a pair of mentions, a column of names is the user's own note.
        if relation != "rename" and len(mentions) == 2:
            pairs[relation].setdefault((mentions[0], mentions[1]), source)
        elif relation == "rename" or names:
            to = _text(fields.get("to"), source)
            rules.append(NameRule(relation, names, to or None, mentions, source))
        else:
            raise InputError(
                f'{source}: it has no pair. Give two "names" or two "mentions"; in a table, the '
                f"header is relation,name_a,name_b or {_HEADER}"
            )
    must, cannot = pairs.values()
    found = Corrections(tuple(must), tuple(cannot), tuple(dict.fromkeys(rules)), must | cannot)
    refuse_contradictions(found)
    return found


def _items(file: File) -> Iterator[tuple[str, Any]]:
    if file.suffix == ".xlsx":
        rows = next(iter(grids.workbook_sheets(file).values()), [])
    elif file.text.lstrip().startswith(("{", "[")):
        for item, source in json_items(file):
            if isinstance(item, InputError):
                raise item
            yield source, item
        return
    else:
        rows = grids.delimited_rows(file, _is_header)
    index = grids.find_header(rows, _is_header)
    if index is not None and isinstance(header := rows[index], tuple):
        for row in grids.under_header(rows[index + 1 :], header):
            if isinstance(row, InputError):
                raise row
            yield row
    elif rows:
        raise InputError(
            f"{file.source}: it has no header. Begin it with relation,name_a,name_b,to or {_HEADER}"
        )


def _is_header(names: list[str]) -> bool:
    return "relation" in map(simplify, names)


def _names(fields: Mapping[str, Any], source: str) -> tuple[str, ...]:
    """Those in a list, or in columns such as name_a and name_b."""
    if isinstance(listed := fields.get("names"), list | tuple):
        return tuple(_text(name, source) for name in listed)
    cells = (_text(fields[name], source) for name in fields if _NAME_COLUMN.fullmatch(name))
    return tuple(filter(None, cells))


def _text(value: Any, source: str) -> str:
    """A spreadsheet makes a number of a name such as 737."""
    return "" if _is_blank(value) else str(plain(value, source)).strip()


def _mentions(fields: Mapping[str, Any], source: str) -> tuple[MentionKey, ...]:
    mentions = fields.get("mentions")
    if mentions is None:
        sides: list[dict[str, Any]] = [{}, {}]
        for name, value in fields.items():
            if (column := _COLUMN.fullmatch(name)) and not _is_blank(value):
                part = "document" if column[1] == "doc" else column[1]
                sides[column[2] in "b2"][part] = value.strip() if type(value) is str else value
        mentions = list(filter(None, sides))
    if not isinstance(mentions, list | tuple):
        raise InputError(f'{source}: "mentions" is no list. Put square brackets around it.')
    return tuple(_key(mention, source) for mention in mentions)


def _key(mention: Any, source: str) -> MentionKey:
    if isinstance(mention, Mapping):
        mention = [mention.get(name) for name in MentionKey._fields]
    if not isinstance(mention, list | tuple) or len(mention) != 3 or any(map(_is_blank, mention)):
        raise InputError(
            f"{source}: each mention needs a document, a start and an end. "
            f"A table's header is: {_HEADER}"
        )
    document = str(plain(mention[0], source))
    key = MentionKey(document, read_offset(mention[1], source), read_offset(mention[2], source))
    if not 0 <= key.start < key.end:
        raise InputError(f"{source}: {key} is empty. Count from 0, and end after the start.")
    return key


def _is_blank(value: Any) -> bool:
    return not isinstance(value, str | Real) or not str(value).strip() or value != value
