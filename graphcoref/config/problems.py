"""Pydantic's findings, in the words of someone who writes YAML."""

from collections.abc import Mapping, Sequence
from typing import Any

_LIST = "Input should be a list, such as [a, b]"
_KEYS = "Input should be keys with values, such as {key: value}"
_IN_YAML = {
    "tuple_type": _LIST,
    "list_type": _LIST,
    "sequence_str": _LIST,
    "model_type": _KEYS,
    "dict_type": _KEYS,
    "missing": "This key is required",
}


def place(path: Sequence[int | str]) -> str:
    """A path such as `encoder.layers[1]`."""
    steps = (f"[{part}]" if isinstance(part, int) else f".{part}" for part in path)
    return "".join(steps).removeprefix(".").removesuffix(".[key]")


def complaint(problem: Mapping[str, Any]) -> str:
    """What is wrong with a value, with none of Python's types in it."""
    return _IN_YAML.get(problem["type"], problem["msg"])
