"""Events in the terminal, each with its date, its figures and who reports it."""

from collections.abc import Iterable
from itertools import groupby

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


def print_events(
    events: Iterable[Chain], lookup: Lookup, console: Terminal, *, limit: int | None = None
) -> None:
    """Prints events in the order given. Of neighbours with one date, `limit` are shown."""
    table = Table.grid(padding=(0, 2))
    table.add_column(min_width=min(15, console.width // 4), max_width=min(16, console.width // 4))
    table.add_column(overflow="fold")
    for days, group in groupby(events, key=lambda event: event.date):
        heading, together = console.plain(spell_days(days) if days else "no date", "bold"), [*group]
        for event in together[:limit]:
            table.add_row(heading, _entry(event, lookup, console))
            heading = Text()
        if hidden := len(together) - len(together[:limit]):
            table.add_row("", Text(f"and {hidden:,} more", "dim"))
    console.print_trimmed(table)


def cite(document: Document, lookup: Lookup) -> str:
    """An article's outlet, or else its id, and its day."""
    name, day = document.citation.source or document.id, lookup.day(document)
    return f"{name}, {day}" if day else name


def _entry(event: Chain, lookup: Lookup, console: Terminal) -> Group:
    title = console.plain(event.name, "magenta")
    tags = [] if event.status in (None, "stated") else [event.status]
    tags += {"figures differ" for each in lookup.disputes(event) if each.about == "figures"}
    for tag in tags:
        if f"({tag})" not in event.name:
            title += Text(f" [{tag}]", "yellow")
    claims = lookup.claims(event, "status", sources=_SOURCES_SHOWN)
    figures = lookup.figures(event, sources=_SOURCES_SHOWN)
    details = ["; ".join(claims), some(figures, _FIGURES_SHOWN, "; ")]
    reports = lookup.reports(event)
    names = [*dict.fromkeys(document.citation.source or document.id for document in reports)]
    sources = f"{event.id}, {count(len(reports), 'article')}: {some(names, _SOURCES_SHOWN)}"
    lines = [*(console.plain(line) for line in details if line), console.plain(sources, "dim")]
    return Group(title, Padding(Group(*lines), (0, 0, 0, 2)))
