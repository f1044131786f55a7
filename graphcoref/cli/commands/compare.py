"""`graphcoref compare`: several configs, several seeds, one table."""

import argparse
from pathlib import Path
from statistics import mean, stdev
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table

from graphcoref.data import KINDS
from graphcoref.errors import ConfigError
from graphcoref.progress import show_progress


def add_parser(commands: Any) -> None:
    """Adds the command."""
    summary = "train several configs over several seeds and compare them on dev"
    parser = commands.add_parser("compare", help=summary, description=summary)
    add = parser.add_argument
    add("configs", nargs="+", metavar="CONFIG", help="YAML files, or names such as default")
    add("--corpus", required=True, metavar="PATH", help="ECB+, or labelled JSON Lines or CorefUD")
    add("-o", "--output", default="runs", metavar="DIR", help="where the models go (default: runs)")
    add("--seeds", type=int, default=3, metavar="N", help="how many seeds (default: 3)")
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="change every config")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    """Trains whatever is not trained yet, and prints the table."""
    from graphcoref.config import load_config

    if options.seeds < 1:
        raise ConfigError(f"--seeds {options.seeds}: ask for at least one.")
    configs = [load_config(name, options.set) for name in options.configs]

    from graphcoref.training.comparing import compare

    table = Table("config", "protocol", "events", "entities", box=box.SIMPLE_HEAD)
    with show_progress():
        for models in compare(configs, options.corpus, Path(options.output), seeds=options.seeds):
            scores = [
                [m.dev_scores[kind] for m in models if kind in m.dev_scores] for kind in KINDS
            ]
            table.add_row(models[0].name, models[0].config.training.protocol, *map(_cell, scores))
    console = Console(highlight=False, markup=False)
    console.print(table)
    console.print(
        "CoNLL F1 on dev, with gold mentions and singletons kept: mean ± standard deviation over "
        f"seeds 0 to {options.seeds - 1}."
    )


def _cell(scores: list[float]) -> str:
    spread = f" ± {100 * stdev(scores):.1f}" if len(scores) > 1 else ""
    return f"{100 * mean(scores):.1f}{spread}" if scores else ""
