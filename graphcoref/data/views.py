"""What `timeline` and `show` say, as JSON."""

from collections.abc import Iterable
from typing import Any

from graphcoref.data.chains import Chain
from graphcoref.data.documents import ROLES, Document
from graphcoref.data.facts import Quote
from graphcoref.data.lookup import Lookup, participants, wordings
from graphcoref.data.search import events_of

Record = dict[str, Any]


def in_calendar_order(events: Iterable[Chain], lookup: Lookup) -> list[Chain]:
    """The dated events, by their first day and then their last. On one day, by importance."""
    dated = [(event.date, event) for event in lookup.ranked(events) if event.date]
    return [event for _, event in sorted(dated, key=lambda pair: pair[0])]


def quotes_of(chain: Chain, lookup: Lookup) -> list[Quote]:
    """What an entity said, the earliest article first."""
    quotes = [quote for quote in lookup.result.quotes if quote.speaker == chain.id]
    order = [document.id for document in lookup.in_order(quote.document for quote in quotes)]
    places = {name: place for place, name in enumerate(order)}
    return sorted(quotes, key=lambda quote: (places[quote.document], quote.start))


def event_record(event: Chain, lookup: Lookup) -> Record:
    """An event with its date, figures, participants and sources."""
    story = lookup.story_of(event)
    figures = [
        _record(
            value=figure.value,
            of=figure.of,
            bound=figure.bound,
            mention=figure.mention,
            source=lookup.source_of(lookup.mentions[figure.mention]),
        )
        for figure in event.figures
    ]
    disputes = [
        {
            "about": about,
            "accounts": [
                {"claim": claim, "mention": mention.id, "source": lookup.source_of(mention)}
                for claim, mention, *_ in accounts
            ],
        }
        for _, about, accounts in lookup.disputes(event)
    ]
    return _record(
        id=event.id,
        name=event.name,
        date=event.date and {end: day.isoformat() for end, day in event.date._asdict().items()},
        status=event.status,
        importance=event.importance,
        story=story and story.id,
        figures=figures or None,
        disputes=disputes or None,
        participants=[
            {"role": role, "id": entity.id, "name": entity.name}
            for role in ROLES
            for entity in participants(event, role)
        ],
        articles=[_article_record(document) for document in lookup.reports(event)],
    )


def chain_record(chain: Chain, lookup: Lookup) -> Record:
    """Everything about one chain."""
    said = {"wordings": [{"text": text, "mentions": uses} for text, uses in wordings(chain)]}
    if chain.kind == "event":
        sentences = [
            {"mention": each.id, "document": each.document, "text": lookup.sentence(each)}
            for each in chain.mentions
        ]
        return {"kind": "event"} | event_record(chain, lookup) | said | {"sentences": sentences}
    return _record(
        id=chain.id,
        kind=chain.kind,
        type=chain.type,
        name=chain.name,
        **said,
        events=[event_record(event, lookup) for event in lookup.best_known(events_of(chain))],
        quotes=[
            {
                "text": lookup.words(quote),
                "direct": quote.direct,
                "sentence": lookup.sentence(quote),
                "article": _article_record(lookup.documents[quote.document]),
            }
            for quote in quotes_of(chain, lookup)
        ],
        articles=[_article_record(document) for document in lookup.reports(chain)],
    )


def _article_record(document: Document) -> Record:
    cited = document.citation._asdict()
    return _record(id=document.id, date=document.date, **cited, copy_of=document.copy_of)


def _record(**fields: Any) -> Record:
    """As in a result, a field with nothing to say is left out."""
    return {name: value for name, value in fields.items() if value is not None}
