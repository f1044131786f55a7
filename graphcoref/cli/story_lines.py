"""Stories in the terminal, each with a timeline of its leading events and a quotation."""

import textwrap

from graphcoref.cli.event_lines import print_events
from graphcoref.cli.terminal import Terminal
from graphcoref.data import Chain, Days, Quote, Story
from graphcoref.data.chains import count
from graphcoref.data.days.spelling import spell_days
from graphcoref.data.lookup import Lookup, some
from graphcoref.data.views import in_calendar_order

_STORIES_SHOWN = 8
_EVENTS_SHOWN = 5
_DISPUTES_AMONG = 12  # a dispute is shown if it is among so many of its story's events
_OUTLETS_SHOWN = 3
_QUOTE_WIDTH = 200
_SHORTEST_QUOTE = 5  # words


def show_stories(lookup: Lookup, console: Terminal) -> None:
    """Prints the largest stories."""
    stories = lookup.result.stories
    for story in stories[:_STORIES_SHOWN]:
        console.print(console.plain(story.name, "bold"))
        console.print(console.plain(_coverage(story, lookup), "dim"), end="\n\n")
        print_events(_timeline(story, lookup), lookup, console)
        if quote := _leading_quote(story, lookup):
            words = textwrap.shorten(lookup.words(quote)[1:-1], _QUOTE_WIDTH, placeholder="…")
            speaker = lookup.chains[quote.speaker or ""].name
            console.print()
            console.print(console.plain(f'{speaker}: "{words.rstrip(",")}"', "italic"))
        console.print("\n")
    if hidden := len(stories[_STORIES_SHOWN:]):
        note = f"Not shown: {hidden:,} smaller {'story' if hidden == 1 else 'stories'}."
        console.print(console.plain(note, "dim"), end="\n\n")


def _coverage(story: Story, lookup: Lookup) -> str:
    articles = [lookup.documents[name] for name in story.documents]
    days = sorted(filter(None, map(lookup.day, articles)))
    copies = sum(bool(each.copy_of) for each in articles)
    size = count(len(articles), "article") + (f" ({copies:,} reprinted)" if copies else "")
    when = spell_days(Days(days[0], days[-1])) if days else ""
    outlets = some(lookup.outlets(articles), _OUTLETS_SHOWN)
    return "; ".join(filter(None, [story.id, size, when, outlets]))


def _timeline(story: Story, lookup: Lookup) -> list[Chain]:
    """Its leading events in calendar order, and then those without a date."""
    events = [lookup.chains[name] for name in story.events[:_DISPUTES_AMONG]]
    shown = [x for rank, x in enumerate(events) if rank < _EVENTS_SHOWN or lookup.disputes(x)]
    return in_calendar_order(shown, lookup) + [event for event in shown if not event.date]


def _leading_quote(story: Story, lookup: Lookup) -> Quote | None:
    """The first whole quotation of the most mentioned person or organisation that has one."""
    places = {name: place for place, name in enumerate(story.documents)}
    whole = [
        quote
        for quote in lookup.result.quotes
        if quote.direct and quote.speaker and quote.document in places
        if _is_whole(lookup.words(quote)) and lookup.chains[quote.speaker].name[:1].isupper()
    ]

    def rank(quote: Quote) -> tuple[int, int, int]:
        mentions = lookup.chains[quote.speaker or ""].mentions
        return (
            -sum(each.document in places for each in mentions),
            places[quote.document],
            quote.start,
        )

    return min(whole, key=rank, default=None)


def _is_whole(words: str) -> bool:
    marked = words[0] in '"“' and words[-1] in '"”'
    return marked and words[1].isupper() and len(words.split()) >= _SHORTEST_QUOTE
