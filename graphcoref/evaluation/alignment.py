"""Matches a result's mentions to the labelled ones by head word, whatever their spans."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from graphcoref.data import Document, LabelledDocument, Mention, MentionSpan, Result
from graphcoref.evaluation.comparison import Comparison, Place
from graphcoref.evaluation.corpus import is_validated
from graphcoref.parsers.heads import head_token, parse_of


class Label(NamedTuple):
    """What a corpus says of a mention."""

    place: Place
    chain: str
    type: str | None
    text: str
    named: bool


class Match(NamedTuple):
    """A labelled mention and the found one that stands for it. Either may be missing."""

    label: Label | None
    found: Mention | None


def align(gold: Sequence[LabelledDocument], result: Result, *, kind: str) -> list[Match]:
    """All mentions of one kind in the validated sentences, matched one to one."""
    found = defaultdict(list)
    for mention in result.mentions:
        if mention.kind == kind:
            found[mention.document].append(mention)
    parsed = {document.id: document for document in result.documents}
    return [
        match
        for item in gold
        for match in _align(item, parsed[item.document.id], found[item.document.id], kind)
    ]


def as_comparison(matches: Sequence[Match]) -> Comparison:
    """The two sides, with each matched mention at its label's place."""
    return Comparison(
        {label.place: label.chain for label, _ in matches if label},
        {
            # An unmatched mention must not fall on a label's place by chance.
            label.place if label else Place(found.document, -1, found.start): found.chain
            for label, found in matches
            if found
        },
    )


def _align(
    item: LabelledDocument, parsed: Document, found: Sequence[Mention], kind: str
) -> Iterator[Match]:
    def head_at(span: Mention | MentionSpan) -> int:
        return parsed.tokens[head_token(parsed, MentionSpan(span.start, span.end, kind))][0]

    free = {mention: head_at(mention) for mention in found if is_validated(item, mention.start)}
    labels = dict(_labels(item, parsed, kind))
    matched: dict[MentionSpan, Mention] = {}
    heads = {span: head_at(span) for span in labels}
    # Equal heads first; then the label's head within the found span; then the reverse.
    for fits in (
        lambda span, mention: heads[span] == free[mention],
        lambda span, mention: mention.start <= heads[span] < mention.end,
        lambda span, mention: span.start <= free[mention] < span.end,
    ):
        for span in (span for span in labels if span not in matched):
            if mention := next((mention for mention in free if fits(span, mention)), None):
                matched[span] = mention
                del free[mention]
    yield from (Match(label, matched.get(span)) for span, label in labels.items())
    yield from (Match(None, mention) for mention in free)


def _labels(
    item: LabelledDocument, parsed: Document, kind: str
) -> Iterator[tuple[MentionSpan, Label]]:
    for index, (span, chain) in enumerate(
        zip(item.document.mentions or (), item.chains, strict=True)
    ):
        if span.kind == kind and is_validated(item, span.start):
            proper = parse_of(parsed).tags[head_token(parsed, span)] == "PROPN"
            named = proper and span.type != "time" if item.named is None else item.named[index]
            place, text = Place(parsed.id, span.start, span.end), parsed.text[span.start : span.end]
            yield span, Label(place, chain, span.type, text, named)
