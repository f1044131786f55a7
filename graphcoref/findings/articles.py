"""What one article says: its quotes, and a note on each mention for its chain to go by."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from graphcoref.data import Days, Document, Mention, MentionSpan, Quote
from graphcoref.findings.dating import sure_days
from graphcoref.findings.denials import with_sure_denials
from graphcoref.findings.names import Wording, find_wording
from graphcoref.findings.quotes import find_quotes, speakers_at
from graphcoref.findings.repairs import repaired
from graphcoref.findings.tellings import Telling, find_referents, find_tellings
from graphcoref.findings.tree import Tree


class Naming(NamedTuple):
    """One mention of an entity, as its own sentence has it."""

    mention: Mention
    wording: Wording
    days: Days | None


Note = Telling | Naming


def read_article(
    document: Document,
    places: Iterable[tuple[str, str, float]],
    *,
    contested: Container[str],
    renamed: Mapping[str, str],
) -> tuple[list[Note], list[Quote]]:
    """`places` has each span's id, chain and confidence. The options hold ids of chains."""
    # A copy, so that the tokens and words that it caches are freed with it.
    document, spans = replace(document), document.mentions or ()
    tree = Tree(repaired(document))
    ids, chains, confidence = zip(*places, strict=True) if spans else ((), (), ())
    quotes = find_quotes(tree, chains)
    speakers = speakers_at(quotes, [span.start for span in spans])
    columns = zip(spans, ids, chains, confidence, speakers, strict=True)
    mentions = list(with_sure_denials(tree, [_mention(document, *x) for x in columns], contested))
    days = sure_days(tree)
    tellings = find_tellings(tree, mentions, days, find_referents(tree, mentions, renamed))
    notes: list[Note] = [
        next(tellings) if span.kind == "event" else Naming(each, find_wording(document, span), when)
        for span, each, when in zip(spans, mentions, days, strict=True)
    ]
    return notes, quotes


def _mention(
    document: Document,
    span: MentionSpan,
    name: str,
    chain: str,
    confidence: float,
    speaker: str | None,
) -> Mention:
    return Mention(
        id=name,
        document=document.id,
        start=span.start,
        end=span.end,
        text=document.text[span.start : span.end],
        kind=span.kind,
        chain=chain,
        confidence=round(confidence, 3),
        type=(span.type or "other") if span.kind == "entity" else None,
        spans=span.spans,
        status=span.status if span.kind == "event" else None,
        speaker=speaker,
    )
