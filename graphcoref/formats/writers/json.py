"""The whole result as JSON: the one format that `Result.load` reads back."""

import json
from collections.abc import Iterator
from functools import partial

from graphcoref.data import Result
from graphcoref.data.saved import header, sections
from graphcoref.registry import writers

_dump = partial(json.dumps, ensure_ascii=False)


@writers.register(".json")
def write_json(result: Result) -> Iterator[str]:
    """One document, mention, chain or link a line, so that grep and diff work on it.

    It comes in parts: built whole, it would take more memory than resolving does.
    """
    yield "{" + ",\n ".join(f'"{name}": {_dump(value)}' for name, value in header(result).items())
    for name, records in sections(result).items():
        yield f',\n "{name}": ['
        written = 0
        for written, record in enumerate(records, 1):
            yield f"{',' if written > 1 else ''}\n  {_dump(record)}"
        yield "\n ]" if written else "]"
    yield "}\n"
