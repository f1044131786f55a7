"""`graphcoref compare`: several configs, several seeds, one table."""

import argparse
from collections.abc import Iterable
from pathlib import Path
from statistics import mean, stdev
from typing import TYPE_CHECKING

from rich import box
from rich.table import Table

from graphcoref.cli.output import check_folder
from graphcoref.cli.terminal import Terminal
from graphcoref.cli.training import add_training_arguments, checked_config, chosen_overrides
from graphcoref.cli.usage import Commands, add_command
from graphcoref.data import KINDS
from graphcoref.errors import ConfigError
from graphcoref.progress import show_progress

if TYPE_CHECKING:
    from graphcoref.training.comparing import Difference


def add_parser(commands: Commands) -> None:
    """Adds the command."""
    summary = "train several configs over several seeds and compare them on dev"
    parser = add_command(commands, "compare", summary)
    add = parser.add_argument
    add("configs", nargs="+", metavar="CONFIG", help="YAML files, or names such as default")
    add("-o", "--output", default="runs", metavar="DIR", help="where the models go (default: runs)")
    add("--seeds", type=int, default=3, metavar="N", help="how many seeds (default: 3)")
    add(
        "--folds",
        type=int,
        default=0,
        metavar="N",
        help="cross-validate over N shares of the topics",
    )
    add_training_arguments(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    """Trains whatever is not trained yet, and prints the table."""
    if options.seeds < 1:
        raise ConfigError(f"--seeds {options.seeds}: ask for at least one.")
    if options.folds and options.folds < 2:
        raise ConfigError(f"--folds {options.folds}: ask for at least two, or leave it out.")
    check_folder(options.output)
    configs = [checked_config(name, chosen_overrides(options)) for name in options.configs]

    from graphcoref.training.comparing import compare, differences

    folder, runs = Path(options.output), {"seeds": options.seeds, "folds": options.folds}
    table = Table("config", "protocol", "events", "entities", box=box.SIMPLE_HEAD)
    with show_progress():
        for models in compare(configs, options.corpus, folder, **runs):
            scores = [
                [m.dev_scores[kind] for m in models if kind in m.dev_scores] for kind in KINDS
            ]
            table.add_row(models[0].name, models[0].config.training.protocol, *map(_cell, scores))
    console = Terminal()
    console.print(table)
    over = f"seeds 0 to {options.seeds - 1}" if options.seeds > 1 else "seed 0"
    over += f" and {options.folds} folds" if options.folds else ""
    spread = "mean ± standard deviation over " if options.seeds > 1 or options.folds else ""
    console.print(f"CoNLL F1 on dev, with gold mentions and singletons kept: {spread}{over}.")
    if len(configs) > 1:
        console.print(_gains(differences([config.name for config in configs], folder, **runs)))
        console.print(
            f"The same on each dev corpus, with the runs pooled. Gains are over {configs[0].name}, "
            "with 95% intervals from a paired bootstrap over stories."
        )


def _gains(found: Iterable["Difference"]) -> Table:
    table = Table("config", "corpus", "kind", "F1", "gain", "interval", box=box.SIMPLE_HEAD)
    for each in found:
        gain, low, high = (f"{100 * value:+.1f}" for value in (each.gain, *each.interval))
        cells = (gain, f"{low} to {high}") if any(each.interval) else ()
        table.add_row(each.config, each.corpus, each.kind, f"{100 * each.score:.1f}", *cells)
    return table


def _cell(scores: list[float]) -> str:
    spread = f" ± {100 * stdev(scores):.1f}" if len(scores) > 1 else ""
    return f"{100 * mean(scores):.1f}{spread}" if scores else ""
