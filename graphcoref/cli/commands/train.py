"""`graphcoref train`: a new model from a config, or a shipped one fine-tuned."""

import argparse
from pathlib import Path

from rich import box
from rich.table import Table

import graphcoref
from graphcoref.cli.output import check_folder
from graphcoref.cli.terminal import Terminal
from graphcoref.cli.training import add_training_arguments, checked_config, chosen_overrides
from graphcoref.cli.usage import Commands, add_command
from graphcoref.errors import ConfigError
from graphcoref.progress import show_progress


def add_parser(commands: Commands) -> None:
    """Adds the command."""
    summary = "train a model; run it again after a stop and it carries on"
    parser = add_command(commands, "train", summary)
    add = parser.add_argument
    add("config", nargs="?", metavar="CONFIG", help="a YAML file, or a name such as default")
    add("-o", "--output", required=True, metavar="DIR", help="the folder for the model")
    add(
        "--from",
        dest="start",
        metavar="NAME|DIR",
        help="fine-tune this model; CONFIG is then optional",
    )
    add("--seed", type=int, default=0, metavar="N", help="fixes every random choice (default: 0)")
    add_training_arguments(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    """Trains, saves, and prints the scores on dev."""
    from graphcoref.config import with_overrides

    if options.config is None and options.start is None:
        raise ConfigError("train: name a config, such as default, or a model to fine-tune: --from.")
    check_folder(options.output)
    overrides = chosen_overrides(options)
    named = checked_config(options.config, overrides) if options.config else None

    from graphcoref.training.finetuning import finetuning_config
    from graphcoref.training.run import runtime_for, train
    from graphcoref.training.splits import load_splits

    runtime_for(options.device)  # refuses a missing GPU before the corpus is read
    start = graphcoref.load(options.start) if options.start else None
    config = named
    if start is not None:
        name = Path(options.output).resolve().name
        config = with_overrides(finetuning_config(named or start.manifest.config, name), overrides)
    assert config is not None
    splits = load_splits(options.corpus, config.training)
    with show_progress():
        settings = {"seed": options.seed, "device": options.device}
        trained = train(config, splits, options.output, start=start, curves=True, **settings)

    console = Terminal()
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
