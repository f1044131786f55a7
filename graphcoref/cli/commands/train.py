"""`graphcoref train`: a new model from a config, or a shipped one fine-tuned."""

import argparse
from pathlib import Path
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table

import graphcoref
from graphcoref.errors import ConfigError, OutputError
from graphcoref.progress import show_progress


def add_parser(commands: Any) -> None:
    """Adds the command."""
    summary = "train a model; run it again after a stop and it carries on"
    parser = commands.add_parser("train", help=summary, description=summary)
    add = parser.add_argument
    add("config", nargs="?", metavar="CONFIG", help="a YAML file, or a name such as default")
    add("--corpus", required=True, metavar="PATH", help="ECB+, or labelled JSON Lines or CorefUD")
    add("-o", "--output", required=True, metavar="DIR", help="the folder for the model")
    add(
        "--from",
        dest="start",
        metavar="MODEL",
        help="fine-tune this model; CONFIG is then optional",
    )
    add("--seed", type=int, default=0, metavar="N")
    add(
        "--set", action="append", default=[], metavar="KEY=VALUE", help="change a key of the config"
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    """Trains, saves, and prints the scores on dev."""
    from graphcoref.config import load_config, with_overrides

    if options.config is None and options.start is None:
        raise ConfigError("train: name a config, such as default, or a model to fine-tune: --from.")
    if Path(options.output).is_file():
        raise OutputError(
            f"{options.output}: this is a file, and a model is a folder. Name another."
        )
    named = load_config(options.config, options.set) if options.config else None

    from graphcoref.training.finetuning import finetuning_config
    from graphcoref.training.run import train
    from graphcoref.training.splits import load_splits

    start = graphcoref.load(options.start) if options.start else None
    config = named
    if start is not None:
        name = Path(options.output).resolve().name
        config = with_overrides(
            finetuning_config(named or start.manifest.config, name), options.set
        )
    assert config is not None
    splits = load_splits(options.corpus, config.training)
    with show_progress():
        trained = train(config, splits, options.output, seed=options.seed, start=start)

    console = Console(highlight=False, markup=False)
    table = Table("CoNLL F1", *(["before", "after"] if start else ["dev"]), box=box.SIMPLE_HEAD)
    for kind, score in trained.resolver.manifest.dev_scores.items():
        before = [trained.scores_before[kind]] if start else []
        table.add_row(kind, *(f"{100 * value:.1f}" for value in [*before, score]))
    console.print(table)
    console.print(
        f"Protocol: {config.training.protocol}, on {len(splits.dev)} dev documents (gold mentions, "
        f"singletons kept).\nSaved. Use it with --model {options.output}",
        soft_wrap=True,
    )
