"""`graphcoref show`: everything about one entity or event."""

import argparse
from collections.abc import Sequence

from rich.padding import Padding
from rich.text import Text

from graphcoref.cli.event_lines import cite, print_events
from graphcoref.cli.source import add_source_arguments, choose_chain, read_source
from graphcoref.cli.terminal import Terminal, print_json
from graphcoref.cli.usage import Commands, add_command
from graphcoref.data import ROLES, Chain
from graphcoref.data.chains import count
from graphcoref.data.lookup import Lookup, participants, some, wordings
from graphcoref.data.search import events_of
from graphcoref.data.views import chain_record, in_calendar_order, quotes_of

_SHOWN = 10  # of each list


def add_parser(commands: Commands) -> None:
    """Adds the command."""
    summary = "show the wordings, events, quotes and articles of one entity or event"
    parser = add_command(commands, "show", summary)
    add_source_arguments(parser)
    parser.add_argument("name", metavar="NAME|CHAIN", help="any of its wordings, or its id")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    """Runs the command. It needs no model."""
    result = read_source(options.source)
    lookup, chain = Lookup(result), choose_chain(result, options.name, options.source)
    if options.json:
        print_json(chain_record(chain, lookup))
    else:
        _Page(chain, lookup, limit=None if options.all else _SHOWN).print()


class _Page:
    def __init__(self, chain: Chain, lookup: Lookup, *, limit: int | None) -> None:
        self.chain, self.lookup, self.limit, self.console = chain, lookup, limit, Terminal()

    def print(self) -> None:
        chain, lookup, reports = self.chain, self.lookup, self.lookup.reports(self.chain)
        sizes = f"{count(len(chain.mentions), 'mention')} in {count(len(reports), 'article')}"
        self.console.print(self.console.plain(chain.name, "bold"))
        self.console.print(self.console.plain(f"{chain.id}, {chain.type or chain.kind}, {sizes}"))
        uses = [text if n == 1 else f"{text} ×{n}" for text, n in wordings(chain)]
        self._section("Wordings", [(some(uses, self.limit and 2 * self.limit), "")])
        if chain.kind == "event":
            self._event()
        else:
            self._entity()
        articles = []
        for each in reports:
            title, _, url = each.citation
            copy = f" (copy of {each.copy_of})" if each.copy_of else ""
            articles.append(
                (cite(each, lookup) + (f": {title}" if title else "") + copy, url or "")
            )
        self._section("Articles", articles)

    def _entity(self) -> None:
        lookup, events = self.lookup, self.lookup.best_known(events_of(self.chain))
        if leading := events[: self.limit]:
            self._heading("Events", len(events))
            undated = [event for event in leading if event.date is None]
            print_events(in_calendar_order(leading, lookup) + undated, lookup, self.console)
        quotes = quotes_of(self.chain, lookup)
        for title, direct in (("Quotes", True), ("Reported speech", False)):
            said = [quote for quote in quotes if quote.direct == direct]
            # A quote may be two words, and its sentence shows whether the speaker is right.
            lines = [
                (lookup.sentence(q) or lookup.words(q), cite(lookup.documents[q.document], lookup))
                for q in said
            ]
            self._section(title, list(dict.fromkeys(lines)))

    def _event(self) -> None:
        event, lookup = self.chain, self.lookup
        self.console.print()
        print_events([event], lookup, self.console)
        roles = {role: [each.name for each in participants(event, role)] for role in ROLES}
        lines = [
            (f"{role}: {some(names, self.limit)}", "") for role, names in roles.items() if names
        ]
        self._section("Participants", lines)
        self._section("Figures", [(figure, "") for figure in lookup.figures(event)])
        sentences = []
        for mention in event.mentions:
            speaker, source = (
                lookup.speaker(mention),
                cite(lookup.documents[mention.document], lookup),
            )
            notes = [source, *([f"according to {speaker.name}"] if speaker else [])]
            notes += [mention.status] if mention.status and mention.status != "stated" else []
            sentences.append((lookup.sentence(mention) or mention.text, "; ".join(notes)))
        self._section("Sentences", list(dict.fromkeys(sentences)))

    def _section(self, title: str, items: Sequence[tuple[str, str]]) -> None:
        """Each item is a text, and a note under it."""
        if items:
            self._heading(title, len(items))
        for text, note in items[: self.limit]:
            self.console.print_trimmed(Padding(self.console.plain(text), (0, 0, 0, 2)))
            if note:  # unwrapped, so that a link stays whole
                self.console.print(Text("    ") + self.console.plain(note, "dim"), soft_wrap=True)

    def _heading(self, title: str, size: int) -> None:
        cut = self.limit is not None and size > self.limit
        note = f" ({self.limit} of {size:,}; --all lists them)" if cut else ""
        self.console.print(Text.assemble("\n", (title, "bold"), (note, "dim")))
