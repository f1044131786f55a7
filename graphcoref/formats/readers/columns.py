"""Which column of a table, or field of a JSON object, holds the text, the id and the date."""

from collections.abc import Iterable, Mapping
from typing import Any

from graphcoref.data.citation import simplify
from graphcoref.errors import InputError, suggest
from graphcoref.formats.readers.record import ReadOptions

# Our own name wins; among the others, the choice must be plain.
_NAMES = {
    "text": "body content fulltext articletext articlebody bodytext maintext article story",
    "id": "docid documentid articleid storyid identifier",
    "date": "published publishedat publisheddate publicationdate publishdate pubdate datepublished "
    "datepublish webpublicationdate",
}


def candidates(role: str, names: Iterable[str], chosen: str | None = None) -> list[str]:
    """The names that could stand for "text", "id" or "date"."""
    names = list(names)
    wanted = chosen or role
    if wanted in names:
        return [wanted]
    if same := [name for name in names if simplify(name) == simplify(wanted) != ""]:
        return same
    return [] if chosen else [name for name in names if simplify(name) in _NAMES[role].split()]


def choose_columns(names: Iterable[str], options: ReadOptions, source: str) -> dict[str, str]:
    """Maps "text", "id" and "date" to the names that hold them, where there are such."""
    names = list(names)
    choices = {"text": options.text_column, "id": options.id_column, "date": options.date_column}
    columns = {}
    for role, chosen in choices.items():
        found = candidates(role, names, chosen)
        if len(found) == 1:
            columns[role] = found[0]
        elif found and (chosen or role == "text"):
            raise InputError(
                f'{source}: "{found[0]}" and "{found[1]}" could each be the {role}. '
                f"Choose one with --{role}-column."
            )
        elif chosen:
            raise InputError(f'{source}: there is no column "{chosen}". {suggest(chosen, names)}')
    return columns


def rename(row: Mapping[str, Any], columns: Mapping[str, str]) -> dict[str, Any]:
    """The row under our field names. A field whose name is needed becomes "original_NAME"."""
    others = {
        f"original_{name}" if name in columns else name: value
        for name, value in row.items()
        if name not in columns.values()
    }
    return others | {role: row[name] for role, name in columns.items() if name in row}
