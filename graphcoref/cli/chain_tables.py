"""A result as tables in the terminal."""

from collections import Counter
from collections.abc import Iterable

from rich import box
from rich.table import Table
from rich.text import Text

from graphcoref.cli.story_lines import show_stories
from graphcoref.cli.terminal import Terminal
from graphcoref.data import ROLES, Chain, Result
from graphcoref.data.chains import count
from graphcoref.data.lookup import Lookup, some

_ROWS = 40
_ROWS_AFTER_STORIES = 6
_WORDINGS_SHOWN = 6
_NAMES_PER_ROLE = 3
_WORDING_WIDTH = 80
_NARROWEST_TABLE = 64  # in fewer columns, four cells would cut words apart


def show_chains(result: Result, console: Terminal) -> None:
    """Prints the stories, and then the event and entity chains that are most widely reported."""
    show_stories(Lookup(result), console)
    safe, rows = console.plain, _ROWS_AFTER_STORIES if result.stories else _ROWS
    for title, chains, style in (
        ("Events", result.events, "bold magenta"),
        ("Entities", result.entities, "bold cyan"),
    ):
        linked = sorted((chain for chain in chains if len(chain.mentions) > 1), key=_rank)
        narrow = console.width < _NARROWEST_TABLE
        table = Table(box=box.HORIZONTALS, show_lines=True, show_edge=False, border_style="dim")
        table.add_column(title, overflow="fold")
        table.add_column("Docs", justify="right", no_wrap=True)
        if not narrow:
            table.add_column("Mentions", overflow="fold")
            table.add_column("Participants" if title == "Events" else "Type", overflow="fold")
        for chain in linked[:rows]:
            name, wordings = safe(chain.name, style), safe(_wordings(chain))
            details = [safe(f"{role}:", "dim") + " " + safe(names) for role, names in _roles(chain)]
            details += [safe(chain.type)] if chain.type else []
            if narrow:
                table.add_row(Text("\n").join([name, wordings, *details]), str(_documents(chain)))
            else:
                table.add_row(name, str(_documents(chain)), wordings, Text("\n").join(details))
        if linked:
            console.print(table, "")
        brief = len(chains) > _ROWS
        if rest := _remainder(title.lower(), chains, len(linked[rows:]), brief=brief):
            console.print(safe(rest, "dim"), end="\n\n")
    console.print(safe(f"{totals(result)}."))


def _documents(chain: Chain) -> int:
    return len({mention.document for mention in chain.mentions})


def _rank(chain: Chain) -> tuple[int, int, str]:
    return -_documents(chain), -len(chain.mentions), chain.name


def _wordings(chain: Chain) -> str:
    uses = Counter(" ".join(each.text.split())[:_WORDING_WIDTH] for each in chain.mentions)
    shown = [text if n == 1 else f"{text} ×{n}" for text, n in uses.most_common(_WORDINGS_SHOWN)]
    return ", ".join(shown) + (
        f" and {len(uses) - len(shown)} more" if len(uses) > len(shown) else ""
    )


def _roles(chain: Chain) -> Iterable[tuple[str, str]]:
    """Each role with its best attested participants."""
    arguments = sorted(chain.arguments, key=lambda argument: -len(argument.evidence))
    for role in ROLES if chain.kind == "event" else ():
        names = list(dict.fromkeys(each.entity.name for each in arguments if each.role == role))
        if names:
            more = f" (+{len(names) - _NAMES_PER_ROLE})" if len(names) > _NAMES_PER_ROLE else ""
            yield role, ", ".join(names[:_NAMES_PER_ROLE]) + more


def _remainder(noun: str, chains: list[Chain], hidden: int, *, brief: bool) -> str:
    """A line on the chains that have no row."""
    parts = []
    if hidden:
        parts.append(f"Not shown: {count(hidden, 'smaller chain')}; -o saves all.")
    if once := [chain.name for chain in chains if len(chain.mentions) == 1]:
        listed = f"{len(once):,}" if brief else some(once, _NAMES_PER_ROLE, "; ")
        parts.append(f"{noun.capitalize()} mentioned once: {listed}.")
    return " ".join(parts)


def totals(result: Result) -> str:
    """How many chains and documents there are, in words."""
    skipped = f" ({count(len(result.skipped), 'input')} skipped)" if result.skipped else ""
    return (
        f"{count(len(result.events), 'event chain')} and "
        f"{count(len(result.entities), 'entity chain')} in "
        f"{count(len(result.documents), 'document')}{skipped}"
    )
