"""The whole result as JSON: the one format that `Result.load` reads back."""

import json
from functools import partial

from graphcoref.data import Result
from graphcoref.registry import writers

_dump = partial(json.dumps, ensure_ascii=False)


@writers.register(".json")
def write_json(result: Result) -> str:
    """One document, mention, chain or link a line, so that grep and diff work on it."""
    fields = []
    for name, value in result.to_dict().items():
        if isinstance(value, list) and value:
            items = ",\n".join(f"  {_dump(item)}" for item in value)
            fields.append(f'"{name}": [\n{items}\n ]')
        else:
            fields.append(f'"{name}": {_dump(value)}')
    return "{" + ",\n ".join(fields) + "}\n"
