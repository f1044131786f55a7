"""A result from the JSON that `saved` makes, with the checks that it is whole."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import replace
from datetime import date
from typing import Any

from graphcoref.data.chains import Argument, Chain, Chains, Link, Mention, Skipped
from graphcoref.data.days.calendar import Days
from graphcoref.data.documents import Document, MentionSpan
from graphcoref.data.facts import Figure, Quote, Story
from graphcoref.data.records import (
    plain,
    read_parse,
    read_sentences,
    read_spans,
)
from graphcoref.data.saved import FORMAT, VERSION
from graphcoref.data.validation import check_structure, check_unique_ids
from graphcoref.errors import InputError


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
        _check_findings(result)
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise InputError(
            f"{source}: the result is damaged ({cause}). Resolve the input again."
        ) from error
    return result


def _strings(record: Mapping[str, Any], *names: str) -> dict[str, Any]:
    for name in names:
        if not isinstance(record[name], str):
            raise TypeError(f'a "{name}" is no string')
    return {name: plain(record[name], name) for name in names}


def _optional(record: Mapping[str, Any], *names: str) -> dict[str, Any]:
    return _strings(record, *(name for name in names if record.get(name) is not None))


def _document(record: Mapping[str, Any], source: str) -> Document:
    """Exactly what was stored. The limits and guesses that apply to input may change."""
    return Document(
        **_strings(record, "id", "text", *(["date"] if record["date"] is not None else [])),
        **_optional(record, "story", "copy_of"),
        meta=plain(dict(record["meta"]), source),
        sentences=read_sentences(record["sentences"], source),
        parse=read_parse(record["parse"], source),
        source=source,
    )


def _chain(record: Mapping[str, Any], mentions: Mapping[str, Mention]) -> Chain:
    days, importance = record.get("date"), record.get("importance")
    return Chain(
        **_strings(record, "id", "name", "kind"),
        **_optional(record, "type", "status"),
        mentions=[mentions[name] for name in record["mentions"]],
        importance=None if importance is None else float(importance),
        date=None
        if days is None
        else Days(*(date.fromisoformat(days[end]) for end in Days._fields)),
        figures=tuple(
            Figure(
                _number(each["value"]),
                **_strings(each, "of", "mention"),
                **_optional(each, "bound"),
            )
            for each in record.get("figures", ())
        ),
    )


def _number(value: Any) -> int | float:
    return value if type(value) is int else float(value)


def _story(record: Mapping[str, Any]) -> Story:
    documents, events = tuple(record["documents"]), tuple(record["events"])
    return Story(**_strings(record, "id", "name"), documents=documents, events=events)


def _quote(record: Mapping[str, Any]) -> Quote:
    start, end, direct = int(record["start"]), int(record["end"]), bool(record["direct"])
    return Quote(record["document"], start, end, record["speaker"], direct)


def _build(saved: Mapping[str, Any], source: str) -> Chains:
    documents = [
        _document(record, f"{source}, document {number}")
        for number, record in enumerate(saved["documents"], 1)
    ]
    mentions = [
        Mention(
            **_strings(record, "id", "document", "text", "chain", "kind"),
            **_optional(record, "type", "status", "speaker"),
            start=int(record["start"]),
            end=int(record["end"]),
            confidence=float(record["confidence"]),
            spans=read_spans(record.get("spans", ()), source),
        )
        for record in saved["mentions"]
    ]
    mention_by_id = {mention.id: mention for mention in mentions}
    chains = [_chain(record, mention_by_id) for record in saved["chains"]]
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
    stories = list(map(_story, saved.get("stories", ())))
    quotes = list(map(_quote, saved.get("quotes", ())))
    return Chains(documents, mentions, chains, arguments, links, skipped, model, stories, quotes)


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


def _check_findings(result: Chains) -> None:
    texts = {document.id: document.text for document in result.documents}
    documents, stories = result.documents, result.stories
    speakers = [each.speaker for each in result.mentions] + [x.speaker for x in result.quotes]
    references: list[tuple[Container[str], Iterable[str]]] = [
        (texts, [each.copy_of for each in documents if each.copy_of is not None]),
        (texts, [name for story in stories for name in story.documents]),
        ({each.id for each in stories}, [each.story for each in documents if each.story]),
        ({each.id for each in result.events}, [name for each in stories for name in each.events]),
        (
            {each.id for each in result.entities},
            filter(None, speakers),
        ),
        (
            {each.id for each in result.mentions},
            [figure.mention for chain in result.chains for figure in chain.figures],
        ),
    ]
    for known, names in references:
        for name in names:
            if name not in known:
                raise KeyError(name)
    if not all(0 <= each.start < each.end <= len(texts[each.document]) for each in result.quotes):
        raise ValueError("a quote lies outside its document")
