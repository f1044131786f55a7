"""When things happened: times are found, read against the article's date, and tied to events."""

from graphcoref.data.days.calendar import Days, Time
from graphcoref.data.days.ties import tie
from graphcoref.data.days.times import Reading, read_times
from graphcoref.data.documents import Document
from graphcoref.data.syntax import Syntax

__all__ = ["Days", "Reading", "Time", "mention_days", "mention_readings", "mention_times"]


def mention_days(document: Document) -> list[Days | None]:
    """For each mention of a parsed document, the days within which it falls, if the text says.

    Only events and times have any. An article without a date gives only those with a year.
    """
    return [reading.days if reading else None for reading in mention_readings(document)]


def mention_times(document: Document) -> list[Time]:
    """For each mention, the parts of its date that are spelled out. They need no article's date."""
    return [reading.time if reading else Time() for reading in mention_readings(document)]


def mention_readings(document: Document) -> list[Reading | None]:
    """For each mention, both of those at once."""
    syntax = Syntax(document)
    mentions = [(mention, syntax.tokens_of(mention)) for mention in document.mentions or ()]
    readings = read_times(syntax)
    events = {token for mention, tokens in mentions if mention.kind == "event" for token in tokens}
    of_events = tie(syntax, readings, events)
    of_times = {token: reading for reading in readings for token in reading.tokens}
    found = []
    for mention, tokens in mentions:
        known = of_events if mention.kind == "event" else of_times if mention.type == "time" else {}
        found.append(next((known[token] for token in tokens if token in known), None))
    return found
