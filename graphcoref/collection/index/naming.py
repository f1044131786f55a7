"""Ids for documents that come without one. A position will not do: the next call reuses it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from graphcoref.collection.identity import text_key
from graphcoref.data import Document
from graphcoref.formats import as_documents


def named_documents(items: Any) -> list[Document]:
    """What `as_documents` gives, but an item without an id is named after its text."""
    if hasattr(items, "columns") and hasattr(items, "to_dict"):
        items = items.to_dict("records")
    elif isinstance(items, str | bytes | Mapping) or hasattr(items, "text"):
        items = [items]
    items = list(items) if isinstance(items, Iterable) else [items]
    documents, taken = as_documents(items), dict[str, int]()
    for number, (item, document) in enumerate(zip(items, documents, strict=True)):
        # An empty cell of a table is NaN, so only the id that came out tells.
        own = item.get("id") if isinstance(item, Mapping) else getattr(item, "id", None)
        if document.id == f"doc{number + 1}" != own:
            name = f"doc-{text_key(document.text)[:12]}"
            taken[name] = copy = taken.get(name, 0) + 1
            documents[number] = replace(document, id=name if copy == 1 else f"{name}-{copy}")
    return documents
