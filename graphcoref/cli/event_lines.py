"""Events in the terminal, each with its date, its disputes and who reports it."""

import textwrap
from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from rich.console import Group
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from graphcoref.cli.terminal import Terminal
from graphcoref.data import Chain, Document
from graphcoref.data.chains import count
from graphcoref.data.days.spelling import spell_days
from graphcoref.data.lookup import Lookup, some

_SOURCES_SHOWN = 3
_FIGURES_SHOWN = 3
_SENTENCE_WIDTH = 240


def print_events(
    events: Iterable[Chain], lookup: Lookup, console: Terminal, *, limit: int | None = None
) -> None:
    """Prints events in the order given. Of neighbours with one date, `limit` are shown."""
    table = Table.grid(padding=(0, 2))
    table.add_column(min_width=min(15, console.width // 4), max_width=min(16, console.width // 4))
    table.add_column(overflow="fold")
    for days, group in groupby(events, key=lambda event: event.date):
        heading, together = console.plain(spell_days(days) if days else "no date", "bold"), [*group]
        shown = together if limit is None else list(islice(_distinct(together), limit))
        for event in shown:
            table.add_row(heading, _entry(event, lookup, console))
            heading = Text()
        if hidden := len(together) - len(shown):
            table.add_row("", Text(f"and {hidden:,} more", "dim"))
    console.print_trimmed(table)


def _distinct(events: Iterable[Chain]) -> Iterator[Chain]:
    """The verbs of one clause are several events, and the title of one may hold another's."""
    titles: list[str] = []
    for event in events:
        if not any(event.name in title or title in event.name for title in titles):
            titles.append(event.name)
            yield event


def cite(document: Document, lookup: Lookup) -> str:
    """An article's outlet, or else its id, and its day."""
    name, day = document.citation.source or document.id, lookup.day(document)
    return f"{name}, {day}" if day else name


def _denial(event: Chain, lookup: Lookup) -> str:
    """One misread mention makes an event disputed, so the reader gets its sentence."""
    denials = (lookup.sentence(each) for each in event.mentions if each.status == "negated")
    sentence = textwrap.shorten(next(denials, ""), _SENTENCE_WIDTH, placeholder="…")
    return sentence and f"Denied in: {sentence}"


def _entry(event: Chain, lookup: Lookup, console: Terminal) -> Group:
    title = console.plain(event.name, "magenta")
    tags = [] if event.status in (None, "stated") else [event.status]
    tags += {"figures differ" for each in lookup.disputes(event) if each.about == "figures"}
    for tag in tags:
        if f"({tag})" not in event.name:
            title += Text(f" [{tag}]", "yellow")
    claims = lookup.claims(event, "status", sources=_SOURCES_SHOWN)
    # A lone figure is in the title if it matters, and may come from a stray mention if it is not.
    figures = lookup.claims(event, "figures", sources=_SOURCES_SHOWN)
    details = [
        "; ".join(claims),
        _denial(event, lookup) if claims else "",
        some(figures, _FIGURES_SHOWN, "; "),
    ]
    reports = lookup.reports(event)
    names = [*dict.fromkeys(document.citation.source or document.id for document in reports)]
    sources = f"{event.id}, {count(len(reports), 'article')}: {some(names, _SOURCES_SHOWN)}"
    lines = [*(console.plain(line) for line in details if line), console.plain(sources, "dim")]
    return Group(title, Padding(Group(*lines), (0, 0, 0, 2)))
