"""An index's changes in the terminal, story by story."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.padding import Padding

from graphcoref.cli.event_lines import cite, some
from graphcoref.cli.terminal import Terminal
from graphcoref.data import Chain, Document, Story
from graphcoref.data.chains import count
from graphcoref.data.days.spelling import spell_days
from graphcoref.data.lookup import Lookup

if TYPE_CHECKING:  # every command would wait for SciPy
    from graphcoref.collection.index.changes import Changes

_EVENTS_SHOWN = 5
_SOURCES_SHOWN = 3

_Line = tuple[Chain, str, Sequence[Document]]  # an event, a note on its status, its new sources


def print_changes(
    changes: "Changes", console: Terminal, *, about: Chain | None, everything: bool
) -> None:
    """New stories come first. Under each story, changes of status come before other news."""
    lookup, limit = Lookup(changes.result), None if everything else _EVENTS_SHOWN
    added, sections = {document.id for document in changes.documents}, _sections(changes, lookup)
    cut = False
    for story in sorted(changes.result.stories, key=lambda each: each not in changes.new_stories):
        own = {
            title: lines
            for title, all_lines in sections.items()
            if (lines := [line for line in all_lines if lookup.story_of(line[0]) is story])
        }
        if not own and added.isdisjoint(story.documents):
            continue
        console.print(console.plain(_heading(story, added, story in changes.new_stories), "bold"))
        for title, lines in own.items():
            console.print(f"  {title} ({len(lines):,})")
            for event, note, reports in lines[:limit]:
                name = console.plain(event.name, "magenta")
                name.append(f" [{note}]" if note else "", "yellow")
                console.print_trimmed(Padding(name, (0, 0, 0, 4)))
                details = console.plain(_details(event, reports, lookup), "dim")
                console.print_trimmed(Padding(details, (0, 0, 0, 6)))
            cut |= len(lines[:limit]) < len(lines)
        console.print()
    console.print(console.plain(_summary(changes, about) + " --all lists every event." * cut))


def _sections(changes: "Changes", lookup: Lookup) -> dict[str, list[_Line]]:
    def status(event: Chain) -> str:
        return event.status if event.status and event.status != "stated" else ""

    return {
        "Changed status": [
            (each.event, f"was {each.earlier_status}, now {each.event.status}", each.documents)
            for each in changes.updates
            if each.status_changed
        ],
        "New events": [(each, status(each), lookup.reports(each)) for each in changes.new_events],
        "Known events with new sources": [
            (each.event, status(each.event), each.documents)
            for each in changes.updates
            if not each.status_changed
        ],
    }


def _heading(story: Story, added: set[str], is_new: bool) -> str:
    if is_new:
        return f"New story {story.id}: {story.name} ({count(len(story.documents), 'article')})"
    grown = count(len(added.intersection(story.documents)), "new article")
    return f"Story {story.id}: {story.name} ({grown})"


def _details(event: Chain, reports: Sequence[Document], lookup: Lookup) -> str:
    when = f", {spell_days(event.date)}" if event.date else ""
    sources = [cite(each, lookup) + " (a copy)" * bool(each.copy_of) for each in reports]
    return f"{event.id}{when}. In {some([*dict.fromkeys(sources)], _SOURCES_SHOWN, '; ')}"


def _summary(changes: "Changes", about: Chain | None) -> str:
    stories, changed = len(changes.new_stories), sum(u.status_changed for u in changes.updates)
    when = f" since {changes.since[:16].replace('T', ' ')}" if changes.since else ""
    topic = f" about {about.name} ({about.id})" if about else ""
    return (
        f"{count(len(changes.documents), 'article')}{topic} added{when}: "
        f"{stories:,} new {'story' if stories == 1 else 'stories'}, "
        f"{count(len(changes.new_events), 'new event')}, "
        f"{count(len(changes.updates), 'known event')} with new sources, "
        f"{changed:,} with a changed status."
    )
