"""A result as tables in the terminal."""

import unicodedata
from collections import Counter
from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from graphcoref.data import ROLES, Chain, Result
from graphcoref.data.chains import count

_CHAINS_SHOWN = 40
_WORDINGS_SHOWN = 6
_NAMES_PER_ROLE = 3
_WORDING_WIDTH = 80
_NARROWEST_TABLE = 64  # in fewer columns, four cells would cut words apart


def show_chains(result: Result, console: Console) -> None:
    """Prints the event and entity chains, the most widely reported first."""

    def safe(text: str, style: str = "") -> Text:
        # A Text is never read as markup; control characters could still drive the terminal.
        words = " ".join(text.split())
        shown = "".join("\ufffd" if _is_control(sign) else sign for sign in words)
        return Text(shown.encode(console.encoding, "replace").decode(console.encoding), style)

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
        for chain in linked[:_CHAINS_SHOWN]:
            name, wordings = safe(chain.name, style), safe(_wordings(chain))
            details = [safe(f"{role}:", "dim") + " " + safe(names) for role, names in _roles(chain)]
            details += [safe(chain.type)] if chain.type else []
            if narrow:
                table.add_row(Text("\n").join([name, wordings, *details]), str(_documents(chain)))
            else:
                table.add_row(name, str(_documents(chain)), wordings, Text("\n").join(details))
        if linked:
            console.print(table, "")
        if rest := _remainder(title.lower(), chains, len(linked)):
            console.print(safe(rest, "dim"), end="\n\n")
    console.print(safe(f"{totals(result)}."))


def _is_control(sign: str) -> bool:
    return unicodedata.category(sign) == "Cc" or sign in "\u202a\u202b\u202d\u202e\u2066\u2067"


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


def _remainder(noun: str, chains: list[Chain], linked: int) -> str:
    """A line on the chains that have no row."""
    parts = []
    if linked > _CHAINS_SHOWN:
        parts.append(f"Not shown: {count(linked - _CHAINS_SHOWN, 'smaller chain')}; -o saves all.")
    if once := [chain.name for chain in chains if len(chain.mentions) == 1]:
        more = f" and {len(once) - _WORDINGS_SHOWN:,} more" if len(once) > _WORDINGS_SHOWN else ""
        parts.append(
            f"{noun.capitalize()} mentioned once: {'; '.join(once[:_WORDINGS_SHOWN])}{more}."
        )
    return " ".join(parts)


def totals(result: Result) -> str:
    """How many chains and documents there are, in words."""
    skipped = f" ({count(len(result.skipped), 'input')} skipped)" if result.skipped else ""
    return (
        f"{count(len(result.events), 'event chain')} and "
        f"{count(len(result.entities), 'entity chain')} in "
        f"{count(len(result.documents), 'document')}{skipped}"
    )
