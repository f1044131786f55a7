"""`graphcoref scoreboard`: one model on every corpus, by scores that see who is who."""

import argparse
import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from rich import box
from rich.table import Table

from graphcoref.cli.options import add_model_arguments, load_resolver
from graphcoref.cli.terminal import Terminal
from graphcoref.cli.usage import Commands, add_command
from graphcoref.data import KINDS

if TYPE_CHECKING:
    from graphcoref.evaluation.scoreboard import Entry


def add_parser(commands: Commands) -> None:
    """Adds the command."""
    summary = "score a model's chains, pronouns and names on all the corpora"
    parser = add_command(commands, "scoreboard", summary)
    add = parser.add_argument
    add("--data", required=True, metavar="DIR", help="the folder that holds the corpora")
    add_model_arguments(parser)
    add("--split", default="dev", choices=("dev", "test"), help="default: %(default)s")
    add(
        "--only",
        action="append",
        default=[],
        metavar="CORPUS",
        help="news, wikievents, gum, ecbplus, gvc, gap or winogender; may be repeated",
    )
    add("--json", action="store_true", help="print JSON, with values from 0 to 1")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    """Prints the figures with their protocols."""
    from graphcoref.evaluation.scoreboard import scoreboard
    from graphcoref.progress import show_progress

    with show_progress():
        resolver = load_resolver(options)
        entries = list(scoreboard(resolver, options.data, split=options.split, only=options.only))
    heading = {"model": resolver.manifest.name, "split": options.split}
    if options.json:
        print(json.dumps(heading | {"entries": list(map(_as_dict, entries))}, indent=2))
        return
    console = Terminal()
    console.print(f"Model: {heading['model']}, on {options.split}, with no topic labels")
    console.print(_chain_table(entries), _share_table(entries))
    for entry in entries:
        if errors := ", ".join(f"{kind} {gap:.3f}" for kind, gap in entry.calibration.items()):
            console.print(f"Calibration error on {entry.corpus}, from raw text: {errors}")


def _chain_table(entries: Sequence["Entry"]) -> Table:
    headers = (f"{kind} {metric}" for kind in KINDS for metric in ("CoNLL", "LEA"))
    table = Table("F1", "protocol", *headers, box=box.SIMPLE_HEAD)
    for entry in (entry for entry in entries if entry.scores):
        cells = []
        for scores in map(entry.scores.get, KINDS):
            cells += (
                [f"{100 * scores.conll:.1f}", f"{100 * scores.lea.f1:.1f}"] if scores else ["", ""]
            )
        table.add_row(entry.corpus, entry.protocol, *cells)
    return table


def _share_table(entries: Sequence["Entry"]) -> Table:
    table = Table("From raw text", "measure", "%", "count", box=box.SIMPLE_HEAD)
    for entry in entries:
        for name, (part, whole) in entry.shares.items():
            if whole:
                table.add_row(entry.corpus, name, f"{100 * part / whole:.1f}", f"{part} of {whole}")
    return table


def _as_dict(entry: "Entry") -> dict[str, Any]:
    return vars(entry) | {
        "scores": {kind: scores.to_dict() for kind, scores in entry.scores.items()},
        "shares": {name: share._asdict() for name, share in entry.shares.items()},
    }
