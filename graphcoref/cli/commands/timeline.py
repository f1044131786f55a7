"""`graphcoref timeline`: what happened, in calendar order."""

import argparse

from graphcoref.cli.event_lines import print_events
from graphcoref.cli.source import add_source_arguments, choose_chain, choose_story, read_source
from graphcoref.cli.terminal import Terminal, print_json
from graphcoref.cli.usage import Commands, add_command
from graphcoref.data import Chain, Result
from graphcoref.data.chains import count
from graphcoref.data.lookup import Lookup
from graphcoref.data.search import events_of
from graphcoref.data.views import event_record, in_calendar_order

_EVENTS_A_DATE = 5


def add_parser(commands: Commands) -> None:
    """Adds the command."""
    parser = add_command(commands, "timeline", "list the dated events in order, with their sources")
    parser.add_argument(
        "--about",
        action="append",
        default=[],
        metavar="NAME",
        help="only the events that this entity has a role in; repeat it for several",
    )
    parser.add_argument("--story", metavar="ID", help="only the events of a story, such as st1")
    add_source_arguments(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    """Runs the command. It needs no model."""
    result = read_source(options.source)
    lookup, (headings, events) = Lookup(result), _chosen(result, options)
    dated = in_calendar_order(events, lookup)
    undated = lookup.best_known(event for event in events if event.date is None)
    if options.json:
        lists = {"events": dated, "undated": undated}
        print_json({key: [event_record(each, lookup) for each in lists[key]] for key in lists})
        return
    console = Terminal()
    for heading in headings:
        console.print(console.plain(heading, "bold"), end="\n\n")
    print_events(dated + undated, lookup, console, limit=None if options.all else _EVENTS_A_DATE)
    notes = [f"{count(len(dated), 'event')} with a date in the text, {len(undated):,} without."]
    if events and not result.stories:
        notes.append("This result holds no dates or stories; resolve its articles again for them.")
    elif undated and not any(document.date for document in result.documents):
        notes.append('No article has a date, so words such as "Monday" could not be read.')
    if len(events) > _EVENTS_A_DATE and not options.all:
        notes.append("--all lists every one.")
    console.print("", console.plain(" ".join(notes), "dim"), sep="\n")


def _chosen(result: Result, options: argparse.Namespace) -> tuple[list[str], list[Chain]]:
    """The events that the options ask for, and headings that say which those are."""
    headings, events = [], result.events
    if options.story:
        story = choose_story(result, options.story, options.source)
        headings.append(f"{story.name} ({story.id}, {count(len(story.documents), 'article')})")
        listed = set(story.events)
        events = [event for event in events if event.id in listed]
    if options.about:
        chains = [choose_chain(result, name, options.source) for name in options.about]
        headings.append(f"About {', '.join(f'{chain.name} ({chain.id})' for chain in chains)}")
        theirs = {event for chain in chains for event in events_of(chain)}
        events = [event for event in events if event in theirs]
    return headings, events
