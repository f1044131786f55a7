"""The whole result as JSON: the one format that `Result.load` reads back."""

import json
from collections.abc import Iterator
from functools import partial

from graphcoref.data import Result
from graphcoref.registry import writers

ITEMS = 200  # in one part

_dump = partial(json.dumps, ensure_ascii=False)


@writers.register(".json")
def write_json(result: Result) -> Iterator[str]:
    """One document, mention, chain or link a line, so that grep and diff work on it.

    It comes in parts: built whole, it would take more memory than resolving does.
    """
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
