"""Writes a result's JSON in parts. Built whole, it takes more memory than resolving does."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from graphcoref.data import Result
from graphcoref.files import replacing

ITEMS = 200  # in one part

_dump = partial(json.dumps, ensure_ascii=False)


def json_parts(result: Result) -> Iterator[str]:
    """Strings that add up to what the JSON writer gives."""
    for number, (name, value) in enumerate(
        Result([], [], [], model=result.model).to_dict().items()
    ):
        yield (",\n " if number else "{") + f'"{name}": '
        if value != [] or not (items := getattr(result, name)):
            yield _dump(value)
            continue
        for start in range(0, len(items), ITEMS):
            # Set afterwards, since the constructor would rewrite the chains' arguments.
            setattr(part := Result([], [], []), name, items[start : start + ITEMS])
            lines = (f"  {_dump(item)}" for item in part.to_dict()[name])
            yield (",\n" if start else "[\n") + ",\n".join(lines)
        yield "\n ]"
    yield "}\n"


def save_json(result: Result, path: str | Path) -> None:
    """As `Result.save` does for a .json file."""
    with replacing(path) as scratch, scratch.open("wb") as file:
        file.writelines(part.encode() for part in json_parts(result))
