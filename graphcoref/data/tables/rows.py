"""The rows of each table. Each names an article: a mention's own, or the first to report it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date

from graphcoref.data.chains import Chain
from graphcoref.data.documents import Document
from graphcoref.data.lookup import Lookup, participants, wordings
from graphcoref.data.search import events_of

Cell = str | int | float | bool | date | None
Row = tuple[Cell, ...]

_ARTICLE = "document date title source url"
_LEADING_EVENTS = 5

# Programs read the first fifteen by position, so new columns go at the end.
MENTIONS = (
    "mention document start end text kind type chain chain_name chain_size confidence sentence "
    "title source url date story status speaker"
)
EVENTS = (
    "event name status first_day last_day story story_name importance figures dispute agent "
    f"patient place mentions articles outlets sentence {_ARTICLE}"
)
ENTITIES = f"entity name type wordings mentions articles events quotes stories outlets {_ARTICLE}"
QUOTES = f"quote speaker speaker_chain direct start end story sentence {_ARTICLE}"
STORIES = f"story name leading_events events articles copies last_date outlets {_ARTICLE}"


def mentions(lookup: Lookup) -> Iterator[Row]:
    """In the result's order."""
    for each in lookup.result.mentions:
        chain, document = lookup.chains[each.chain], lookup.documents[each.document]
        speaker = lookup.speaker(each)
        yield (
            *(each.id, each.document, each.start, each.end, each.text, each.kind, each.type),
            *(chain.id, chain.name, len(chain.mentions), round(float(each.confidence), 4)),
            *(lookup.sentence(each), *document.citation, lookup.day(document), document.story),
            *(each.status, speaker.name if speaker else None),
        )


def events(lookup: Lookup) -> Iterator[Row]:
    """The most important first."""
    for event in lookup.ranked(lookup.result.events):
        story, reports = lookup.story_of(event), lookup.reports(event)
        roles = (_names(participants(event, role)) for role in ("agent", "patient", "place"))
        yield (
            *(event.id, event.name, event.status, *(event.date or (None, None))),
            *((story.id, story.name) if story else (None, None)),
            event.importance,
            *(_listed(lookup.figures(event)), _listed(lookup.claims(event)), *roles),
            *(len(event.mentions), len(reports), _listed(lookup.outlets(reports))),
            *(lookup.sentence(lookup.first_mention(event)), *_article(reports[0], lookup)),
        )


def entities(lookup: Lookup) -> Iterator[Row]:
    """The most widely reported first."""
    quoted = Counter(quote.speaker for quote in lookup.result.quotes)
    for entity in lookup.ranked(lookup.result.entities):
        reports = lookup.reports(entity)
        yield (
            *(entity.id, entity.name, entity.type, _listed(text for text, _ in wordings(entity))),
            *(len(entity.mentions), len(reports), len(events_of(entity)), quoted[entity.id]),
            *(_listed(each.story for each in reports), _listed(lookup.outlets(reports))),
            *_article(reports[0], lookup),
        )


def quotes(lookup: Lookup) -> Iterator[Row]:
    """By article, the earliest first."""
    by_article = defaultdict(list)
    for quote in lookup.result.quotes:
        by_article[quote.document].append(quote)
    for document in lookup.in_order(by_article):
        for quote in by_article[document.id]:
            speaker = lookup.speaker(quote)
            yield (
                *(lookup.words(quote), speaker.name if speaker else None, quote.speaker),
                *(quote.direct, quote.start, quote.end, document.story, lookup.sentence(quote)),
                *_article(document, lookup),
            )


def stories(lookup: Lookup) -> Iterator[Row]:
    """In the result's order."""
    for story in lookup.result.stories:
        reports = lookup.in_order(story.documents)
        leading = _names(lookup.chains[event] for event in story.events[:_LEADING_EVENTS])
        copies = sum(each.copy_of is not None for each in reports)
        last = max(filter(None, map(lookup.day, reports)), default=None)
        yield (
            *(story.id, story.name, leading, len(story.events), len(reports), copies, last),
            *(_listed(lookup.outlets(reports)), *_article(reports[0], lookup)),
        )


def _article(document: Document, lookup: Lookup) -> Row:
    return document.id, lookup.day(document), *document.citation


def _names(chains: Iterable[Chain]) -> str | None:
    return _listed(chain.name for chain in chains)


def _listed(items: Iterable[str | None]) -> str | None:
    return "; ".join(dict.fromkeys(filter(None, items))) or None
