"""Whole news articles with this package's own labels, which are model-labelled."""

import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from graphcoref.data import Document, LabelledDocument, MentionSpan
from graphcoref.data.labels import text_digest
from graphcoref.errors import InputError
from graphcoref.formats import read_documents

LABELS = Path(__file__).with_name("labels")


def read_news(path: Path, split: str) -> list[LabelledDocument]:
    """The file of one split of the news corpus, with its labels."""
    return with_labels(read_documents(path, strict=True).documents, f"news-{split}")


def with_labels(
    documents: Iterable[Document], name: str, *, partly: bool = False
) -> list[LabelledDocument]:
    """The articles that the file `name` in LABELS is about. With `partly`, some may be missing."""
    by_id, labelled = {document.id: document for document in documents}, []
    for record in map(json.loads, (LABELS / f"{name}.jsonl").read_bytes().splitlines()):
        document, mentions = by_id.get(record["id"]), record["mentions"]
        if document is None or text_digest(document.text) != record["text"]:
            if partly:
                continue
            raise InputError(
                f'the labels {name} are for the article "{record["id"]}", which is missing or has '
                "another text. Restore the corpus as docs/contributing.md lists it."
            )
        spans = tuple(
            MentionSpan(start, end, kind, label if kind == "entity" else None)
            for start, end, kind, label, *_ in mentions
        )
        labelled.append(
            LabelledDocument(
                replace(document, meta={}, sentences=None, parse=None, mentions=spans),
                chains=tuple(chain for *_, chain in mentions),
                topic=record["topic"],
                subtopic=record["story"],
                corpus="news",
                named=tuple(form == "name" for *_, form, _ in mentions),
                quotes=tuple((start, end, speaker) for start, end, _, speaker in record["quotes"]),
            )
        )
    return labelled
