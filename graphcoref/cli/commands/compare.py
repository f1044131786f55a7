"""`graphcoref compare`: several configs, several seeds, one table."""

import argparse
from pathlib import Path
from statistics import mean, stdev

from rich import box
from rich.table import Table

from graphcoref.cli.output import check_folder
from graphcoref.cli.terminal import Terminal
from graphcoref.cli.training import add_training_arguments, checked_config, chosen_overrides
from graphcoref.cli.usage import Commands, add_command
from graphcoref.data import KINDS
from graphcoref.errors import ConfigError
from graphcoref.progress import show_progress


def add_parser(commands: Commands) -> None:
    """Adds the command."""
    summary = "train several configs over several seeds and compare them on dev"
    parser = add_command(commands, "compare", summary)
    add = parser.add_argument
    add("configs", nargs="+", metavar="CONFIG", help="YAML files, or names such as default")
    add("-o", "--output", default="runs", metavar="DIR", help="where the models go (default: runs)")
    add("--seeds", type=int, default=3, metavar="N", help="how many seeds (default: 3)")
    add_training_arguments(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    """Trains whatever is not trained yet, and prints the table."""
    if options.seeds < 1:
        raise ConfigError(f"--seeds {options.seeds}: ask for at least one.")
    check_folder(options.output)
    configs = [checked_config(name, chosen_overrides(options)) for name in options.configs]

    from graphcoref.training.comparing import compare

    table = Table("config", "protocol", "events", "entities", box=box.SIMPLE_HEAD)
    with show_progress():
        for models in compare(configs, options.corpus, Path(options.output), seeds=options.seeds):
            scores = [
                [m.dev_scores[kind] for m in models if kind in m.dev_scores] for kind in KINDS
            ]
            table.add_row(models[0].name, models[0].config.training.protocol, *map(_cell, scores))
    console = Terminal()
    console.print(table)
    last = options.seeds - 1
    runs = f"mean ± standard deviation over seeds 0 to {last}" if last else "seed 0"
    console.print(f"CoNLL F1 on dev, with gold mentions and singletons kept: {runs}.")


def _cell(scores: list[float]) -> str:
    spread = f" ± {100 * stdev(scores):.1f}" if len(scores) > 1 else ""
    return f"{100 * mean(scores):.1f}{spread}" if scores else ""
