"""The status of each event in the labelled news."""

import json
from collections.abc import Iterable

from graphcoref.data import Document
from graphcoref.evaluation.corpora.frames import Frame, FramedDocument
from graphcoref.evaluation.corpora.news import LABELS, with_labels


def with_statuses(documents: Iterable[Document], name: str) -> list[FramedDocument]:
    """Those of the documents that the file `name` in LABELS is about, with its mentions."""
    records = map(json.loads, (LABELS / f"{name}.jsonl").read_bytes().splitlines())
    labels = {
        record["id"]: [label for _, _, _, label, *_ in record["mentions"]] for record in records
    }
    corpus = []
    for item in with_labels(documents, name, partly=True):
        spans = zip(item.document.mentions or (), labels[item.document.id], strict=True)
        frames = {span: Frame(statuses=(label,)) for span, label in spans if span.kind == "event"}
        corpus.append(FramedDocument(item.document, frames, "news"))
    return corpus
