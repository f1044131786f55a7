"""Mentions that are listed in a file of their own, as by Barhom et al. (2019)."""

import warnings
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from graphcoref.data import Document, MentionSpan
from graphcoref.data.records import entity_type, read_mention, read_offset
from graphcoref.data.validation import check_document
from graphcoref.errors import GraphcorefWarning, InputError
from graphcoref.formats.readers.json import json_items
from graphcoref.formats.sources import find_files

_EVENT_TYPES = ("ACT", "NEG", "EVENT")
_SHORT_TYPES = {"HUM": "person", "TIM": "time"}


def add_mentions(documents: Sequence[Document], lists: Sequence[str | Path]) -> list[Document]:
    """The documents with the listed mentions and no others. Chain labels are not read."""
    by_id = {document.id: document for document in documents}
    listed, absent, differing = defaultdict(list), [], []
    for file in find_files(lists):
        for item, source in json_items(file):
            if isinstance(item, InputError):
                raise item
            if not isinstance(item, dict) or not item.keys() & {"doc_id", "document"}:
                raise InputError(f'{source}: a mention needs a "doc_id" or a "document". Add it.')
            name = str(item.get("doc_id", item.get("document")))
            document = by_id.get(name) or by_id.get(name.removesuffix(".xml"))
            if document is None:
                absent.append(f'{source}: no document "{name}" is in the input')
                continue
            by_tokens = "tokens_number" in item
            mention = (
                _by_tokens(item, document, source) if by_tokens else read_mention(item, source)
            )
            listed[document.id].append(mention)
            pieces = mention.spans or [(mention.start, mention.end)]
            found = " ".join(document.text[start:end] for start, end in pieces)
            if "tokens_str" in item and _letters(item["tokens_str"]) != _letters(found):
                differing.append(f'{source}: it says "{item["tokens_str"]}" where "{found}" stands')
    if absent and not listed:
        raise InputError(f"{absent[0]}, nor any other that is listed. Give the list's documents.")
    for problems, outcome in ((absent, "left out"), (differing, "kept; check the numbering")):
        if problems:
            message = f"{problems[0]}. Such mentions ({len(problems):,}) are {outcome}."
            warnings.warn(message, GraphcorefWarning, stacklevel=3)
    return [check_document(replace(each, mentions=tuple(listed[each.id]))) for each in documents]


def _by_tokens(item: dict[str, Any], document: Document, source: str) -> MentionSpan:
    if document.sentences is None:
        raise InputError(
            f"{source}: it counts tokens, but {document.source} has none. Give the document as "
            'ECB+, CoNLL or JSON with "sentences", or the mention by "start", "end" and "kind".'
        )
    if not isinstance(item["tokens_number"], list) or not item.keys() >= {
        "sent_id",
        "mention_type",
    }:
        raise InputError(
            f'{source}: it needs "sent_id", "mention_type" and a list "tokens_number".'
        )
    sentence = read_offset(item["sent_id"], source)
    numbers = sorted({read_offset(number, source) for number in item["tokens_number"]})
    tokens = document.sentences[sentence] if 0 <= sentence < len(document.sentences) else ()
    if not numbers or numbers[0] < 0 or numbers[-1] >= len(tokens):
        raise InputError(
            f'{source}: sentence {sentence} of "{document.id}" has no tokens {numbers}. '
            "Count sentences and tokens from 0."
        )
    starts = [tokens[number][0] for number in numbers if number - 1 not in numbers]
    ends = [tokens[number][1] for number in numbers if number + 1 not in numbers]
    spans = tuple(zip(starts, ends, strict=True)) if len(starts) > 1 else ()
    label = str(item["mention_type"]).upper()
    if label.startswith(_EVENT_TYPES):
        return MentionSpan(starts[0], ends[-1], "event", None, spans)
    known = _SHORT_TYPES.get(label) or entity_type(label)
    return MentionSpan(starts[0], ends[-1], "entity", known, spans)


def _letters(text: object) -> str:
    """Published lists differ from their corpus in spacing and outside ASCII."""
    return "".join(sign for sign in str(text) if sign.isascii() and sign.isalnum())
