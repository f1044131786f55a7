"""Reads a file of must-link and cannot-link pairs, and refuses one that contradicts itself."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any

from graphcoref.data.citation import simplify
from graphcoref.data.corrections import Corrections, MentionKey, Pair
from graphcoref.data.records import plain, read_offset
from graphcoref.errors import InputError
from graphcoref.formats import grids
from graphcoref.formats.readers.json import json_items
from graphcoref.formats.sources import File, open_file

_HEADER = "relation,document_a,start_a,end_a,document_b,start_b,end_b"
_MUST = ("mustlink", "must", "same")
_CANNOT = ("cannotlink", "cannot", "different")
_COLUMN = re.compile(r"(document|doc|start|end)(?:id)?([ab12])")


def read_corrections(path: str | Path) -> Corrections:
    """Reads CSV, TSV, xlsx, JSON Lines or JSON. Each pair keeps its first place in the file."""
    must: dict[Pair, str] = {}
    cannot: dict[Pair, str] = {}
    for source, fields in _items(open_file(path)):
        relation = simplify(fields.get("relation"))
        if relation not in _MUST + _CANNOT:
            raise InputError(
                f"{source}: the relation is {fields.get('relation')!r:.40}. "
                'Write "must-link" or "cannot-link".'
            )
        (must if relation in _MUST else cannot).setdefault(_pair(fields, source), source)
    _check_consistent(must, cannot)
    return Corrections(tuple(must), tuple(cannot))


def _items(file: File) -> Iterator[tuple[str, Mapping[str, Any]]]:
    if file.suffix == ".xlsx":
        rows = next(iter(grids.workbook_sheets(file).values()), [])
    elif file.text.lstrip().startswith(("{", "[")):
        for item, source in json_items(file):
            if isinstance(item, InputError):
                raise item
            if not isinstance(item, dict):
                raise InputError(f'{source}: write {{"relation": ..., "mentions": [..., ...]}}.')
            yield source, _named(item)
        return
    else:
        rows = grids.delimited_rows(file, _is_header)
    index = grids.find_header(rows, _is_header)
    if index is not None and isinstance(header := rows[index], tuple):
        for row in grids.under_header(rows[index + 1 :], header):
            if isinstance(row, InputError):
                raise row
            yield row[0], _named(row[1])
    elif rows:
        raise InputError(f"{file.source}: it has no header. Begin it with: {_HEADER}")


def _is_header(names: list[str]) -> bool:
    return "relation" in map(simplify, names)


def _named(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {simplify(name): value for name, value in fields.items()}


def _pair(fields: Mapping[str, Any], source: str) -> Pair:
    mentions = fields.get("mentions")
    if mentions is None:
        mentions = [{}, {}]
        for name, value in fields.items():
            if column := _COLUMN.fullmatch(name):
                part = "document" if column[1] == "doc" else column[1]
                mentions[column[2] in "b2"][part] = value.strip() if type(value) is str else value
    if not isinstance(mentions, list) or len(mentions) != 2:
        raise InputError(f'{source}: "mentions" is no pair. Give two mentions in each correction.')
    return _key(mentions[0], source), _key(mentions[1], source)


def _key(mention: Any, source: str) -> MentionKey:
    if isinstance(mention, dict):
        mention = [mention.get(name) for name in MentionKey._fields]
    if not isinstance(mention, list) or len(mention) != 3 or {None, ""} & set(map(_cell, mention)):
        raise InputError(
            f"{source}: each of the two mentions needs a document, a start and an end. "
            f"A table's header is: {_HEADER}"
        )
    document = str(plain(mention[0], source))
    key = MentionKey(document, read_offset(mention[1], source), read_offset(mention[2], source))
    if not 0 <= key.start < key.end:
        raise InputError(f"{source}: {key} is empty. Count from 0, and end after the start.")
    return key


def _cell(value: Any) -> Any:
    return value if isinstance(value, str | int | float) else None


def _check_consistent(must: dict[Pair, str], cannot: dict[Pair, str]) -> None:
    import networkx

    graph = networkx.Graph()
    graph.add_edges_from((*pair, {"source": source}) for pair, source in must.items())
    groups = networkx.connected_components(graph)
    group_of = {key: number for number, group in enumerate(groups) for key in group}
    for (first, second), source in cannot.items():
        if first == second:
            raise InputError(f"{source}: {first} cannot be kept apart from itself. Remove it.")
        if first in group_of and group_of[first] == group_of.get(second):
            steps = "; ".join(
                f"{left} and {right} ({graph.edges[left, right]['source'].rpartition(', ')[2]})"
                for left, right in pairwise(networkx.shortest_path(graph, first, second))
            )
            raise InputError(
                f"{source}: {first} and {second} cannot be linked, yet these must be: {steps}. "
                "Remove one of these corrections."
            )
