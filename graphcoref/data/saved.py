"""A result as the JSON that `result.schema.json` describes."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from graphcoref.data.chains import Argument, Chain, Chains, Mention
from graphcoref.data.documents import Document
from graphcoref.data.facts import Story
from graphcoref.data.records import (
    document_to_record,
    plain,
)

FORMAT = "graphcoref.result"
VERSION = 1


def result_to_dict(result: Chains) -> dict[str, Any]:
    """The result in JSON's own types."""
    return header(result) | {name: list(records) for name, records in sections(result).items()}


def header(result: Chains) -> dict[str, Any]:
    """The fields that say what the file is."""
    model = plain(result.model, "the model's description")
    return {"format": FORMAT, "version": VERSION, "model": model}


def sections(result: Chains) -> dict[str, Iterator[dict[str, Any]]]:
    """The fields that are lists. Each record is made when it is asked for."""
    return {
        **({"stories": map(_story_to_dict, result.stories)} if result.stories else {}),
        "documents": map(_document_to_dict, result.documents),
        "mentions": map(_mention_to_dict, result.mentions),
        "chains": map(_chain_to_dict, result.chains),
        "arguments": map(_argument_to_dict, result.arguments),
        "links": (
            {"mentions": list(link.mentions), "score": float(link.score)} for link in result.links
        ),
        **({"quotes": map(asdict, result.quotes)} if result.quotes else {}),
        "skipped": (plain(asdict(skipped), skipped.source) for skipped in result.skipped),
    }


def _known(**fields: Any) -> dict[str, Any]:
    """A field with nothing to say is left out."""
    return {name: value for name, value in fields.items() if value not in (None, [])}


def _story_to_dict(story: Story) -> dict[str, Any]:
    return asdict(story) | {"documents": list(story.documents), "events": list(story.events)}


def _document_to_dict(document: Document) -> dict[str, Any]:
    return document_to_record(document) | _known(story=document.story, copy_of=document.copy_of)


def _mention_to_dict(mention: Mention) -> dict[str, Any]:
    return {
        "id": mention.id,
        "document": mention.document,
        "start": int(mention.start),
        "end": int(mention.end),
        "text": mention.text,
        "kind": mention.kind,
        **_known(type=mention.type, spans=[list(span) for span in mention.spans]),
        **_known(status=mention.status, speaker=mention.speaker),
        "chain": mention.chain,
        "confidence": float(mention.confidence),
    }


def _chain_to_dict(chain: Chain) -> dict[str, Any]:
    days = chain.date and {end: day.isoformat() for end, day in chain.date._asdict().items()}
    return {
        "id": chain.id,
        "kind": chain.kind,
        **_known(type=chain.type),
        "name": chain.name,
        **_known(status=chain.status, importance=chain.importance),
        **_known(date=days, figures=[_known(**asdict(each)) for each in chain.figures]),
        "mentions": [mention.id for mention in chain.mentions],
    }


def _argument_to_dict(argument: Argument) -> dict[str, Any]:
    return {
        "event": argument.event.id,
        "entity": argument.entity.id,
        "role": argument.role,
        "evidence": [list(pair) for pair in argument.evidence],
    }
