"""Documents from what a Python caller has: strings, dictionaries and spaCy's Docs."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from graphcoref.data import Document
from graphcoref.data.dates import infer_order
from graphcoref.data.records import document_from_record
from graphcoref.data.validation import check_document, check_unique_ids
from graphcoref.errors import InputError
from graphcoref.formats.collection import warn_of_unread_dates


def as_documents(items: Any) -> list[Document]:
    """Checked documents. One without an id gets its position: "doc1", "doc2" and so on."""
    if _is_one_item(items) or not isinstance(items, Iterable):
        items = [items]
    elif hasattr(items, "columns") and hasattr(items, "to_dict"):
        items = items.to_dict("records")  # iterating a DataFrame would give its column names
    items = list(items)
    order = infer_order(item.get("date") for item in items if isinstance(item, Mapping))
    documents = [_as_document(item, number, order) for number, item in enumerate(items, 1)]
    check_unique_ids(documents)
    warn_of_unread_dates(
        document for document, item in zip(documents, items, strict=True) if document is not item
    )
    return documents


def _is_one_item(value: Any) -> bool:
    return isinstance(value, str | bytes | Mapping | Document) or _is_spacy_doc(value)


def _is_spacy_doc(value: Any) -> bool:
    return hasattr(value, "has_annotation") and hasattr(value, "text")


def _as_document(item: Any, number: int, order: str | None) -> Document:
    source = f"document {number}"
    if isinstance(item, Document):
        return check_document(_tidied(item, number, order))
    if isinstance(item, str):
        item = {"text": item}
    elif _is_spacy_doc(item):
        item = {"text": item.text, "sentences": _spacy_sentences(item)}
    elif not isinstance(item, Mapping):
        remedy = (
            "Read files with graphcoref.formats.read_documents(path).documents."
            if isinstance(item, Path)
            else 'Give a string, a dictionary with "text", a Document or a spaCy Doc.'
        )
        raise InputError(f"{source}: a {type(item).__name__} is no document. {remedy}")
    return document_from_record(item, default_id=f"doc{number}", source=source, date_order=order)


def _tidied(document: Document, number: int, order: str | None) -> Document:
    """The same, with an id, a text and a date that JSON can hold, as a dictionary's become."""
    fields = {"id": document.id, "text": document.text, "date": document.date}
    source = document.source or f"document {number}"
    tidy = document_from_record(fields, default_id=f"doc{number}", source=source, date_order=order)
    changes = {name: getattr(tidy, name) for name in fields}
    if changes == fields:
        return document
    return replace(document, **changes, meta={**document.meta, **tidy.meta})


def _spacy_sentences(doc: Any) -> list[list[tuple[int, int]]]:
    if not doc.has_annotation("SENT_START"):
        from spacy.pipeline import Sentencizer

        doc = Sentencizer()(doc.copy())
    return [
        [(token.idx, token.idx + len(token)) for token in sentence if token.text.strip()]
        for sentence in doc.sents
    ]
