"""A result to and from the JSON that `result.schema.json` describes."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from typing import Any

from graphcoref.data.chains import Argument, Chain, Chains, Link, Mention, Skipped
from graphcoref.data.documents import Document, MentionSpan
from graphcoref.data.records import (
    document_to_record,
    plain,
    read_parse,
    read_sentences,
    read_spans,
)
from graphcoref.data.validation import check_structure, check_unique_ids
from graphcoref.errors import InputError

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
        "documents": map(document_to_record, result.documents),
        "mentions": map(_mention_to_dict, result.mentions),
        "chains": map(_chain_to_dict, result.chains),
        "arguments": map(_argument_to_dict, result.arguments),
        "links": (
            {"mentions": list(link.mentions), "score": float(link.score)} for link in result.links
        ),
        "skipped": (plain(asdict(skipped), skipped.source) for skipped in result.skipped),
    }


def chains_from_dict(saved: Any, *, source: str) -> Chains:
    """The result that `result_to_dict` described, if it is whole and of a version that we know."""
    if not isinstance(saved, Mapping) or saved.get("format") != FORMAT:
        raise InputError(
            f"{source}: this is no graphcoref result. "
            "Make one with `graphcoref resolve INPUT -o chains.json`."
        )
    if saved.get("version") != VERSION:
        raise InputError(
            f"{source}: the result has format version {saved.get('version')!r:.20}, and this "
            f"graphcoref reads version {VERSION}. Upgrade graphcoref, or resolve the input again."
        )
    try:
        result = _build(saved, source)
        _check_references(result, source)
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise InputError(
            f"{source}: the result is damaged ({cause}). Resolve the input again."
        ) from error
    return result


def _mention_to_dict(mention: Mention) -> dict[str, Any]:
    return {
        "id": mention.id,
        "document": mention.document,
        "start": int(mention.start),
        "end": int(mention.end),
        "text": mention.text,
        "kind": mention.kind,
        **({"type": mention.type} if mention.type else {}),
        **({"spans": [list(span) for span in mention.spans]} if mention.spans else {}),
        "chain": mention.chain,
        "confidence": float(mention.confidence),
    }


def _chain_to_dict(chain: Chain) -> dict[str, Any]:
    return {
        "id": chain.id,
        "kind": chain.kind,
        **({"type": chain.type} if chain.type else {}),
        "name": chain.name,
        "mentions": [mention.id for mention in chain.mentions],
    }


def _argument_to_dict(argument: Argument) -> dict[str, Any]:
    return {
        "event": argument.event.id,
        "entity": argument.entity.id,
        "role": argument.role,
        "evidence": [list(pair) for pair in argument.evidence],
    }


def _strings(record: Mapping[str, Any], *names: str) -> dict[str, Any]:
    for name in names:
        if not isinstance(record[name], str):
            raise TypeError(f'a "{name}" is no string')
    return {name: plain(record[name], name) for name in names}


def _typed(record: Mapping[str, Any]) -> dict[str, Any]:
    return _strings(record, "kind", *(["type"] if record.get("type") is not None else []))


def _document(record: Mapping[str, Any], source: str) -> Document:
    """Exactly what was stored. The limits and guesses that apply to input may change."""
    return Document(
        **_strings(record, "id", "text", *(["date"] if record["date"] is not None else [])),
        meta=plain(dict(record["meta"]), source),
        sentences=read_sentences(record["sentences"], source),
        parse=read_parse(record["parse"], source),
        source=source,
    )


def _build(saved: Mapping[str, Any], source: str) -> Chains:
    documents = [
        _document(record, f"{source}, document {number}")
        for number, record in enumerate(saved["documents"], 1)
    ]
    mentions = [
        Mention(
            **_strings(record, "id", "document", "text", "chain"),
            **_typed(record),
            start=int(record["start"]),
            end=int(record["end"]),
            confidence=float(record["confidence"]),
            spans=read_spans(record.get("spans", ()), source),
        )
        for record in saved["mentions"]
    ]
    mention_by_id = {mention.id: mention for mention in mentions}
    chains = [
        Chain(
            **_strings(record, "id", "name"),
            **_typed(record),
            mentions=[mention_by_id[name] for name in record["mentions"]],
        )
        for record in saved["chains"]
    ]
    chain_by_id = {chain.id: chain for chain in chains}

    def pair(names: Any) -> tuple[str, str]:
        first, second = names
        return mention_by_id[first].id, mention_by_id[second].id

    arguments = [
        Argument(
            event=chain_by_id[record["event"]],
            entity=chain_by_id[record["entity"]],
            evidence=tuple(map(pair, record["evidence"])),
            **_strings(record, "role"),
        )
        for record in saved["arguments"]
    ]
    links = [Link(pair(record["mentions"]), float(record["score"])) for record in saved["links"]]
    skipped = [Skipped(**_strings(record, "source", "reason")) for record in saved["skipped"]]
    model = plain(dict(saved["model"]), source)
    return Chains(documents, mentions, chains, arguments, links, skipped, model)


def _check_references(result: Chains, source: str) -> None:
    check_unique_ids(result.documents)
    members = sorted((each.id, chain.id) for chain in result.chains for each in chain.mentions)
    if members != sorted((each.id, each.chain) for each in result.mentions):
        raise ValueError("its chains and its mentions disagree")
    if len(dict(members)) < len(members) or not all(chain.mentions for chain in result.chains):
        raise ValueError("a mention id is repeated, or a chain is empty")
    texts = {document.id: document.text for document in result.documents}
    spans: dict[str, list[MentionSpan]] = {name: [] for name in texts}
    for each in result.mentions:
        if texts[each.document][each.start : each.end] != each.text:
            raise ValueError(f"mention {each.id} is not the text at its offsets")
        spans[each.document].append(MentionSpan(each.start, each.end, each.kind, None, each.spans))
    for document in result.documents:
        check_structure(replace(document, mentions=tuple(spans[document.id])))
