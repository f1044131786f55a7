"""`graphcoref compare`: several configs, several seeds, one table."""

import argparse
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import mean, stdev
from typing import TYPE_CHECKING, Any

from rich import box
from rich.table import Column, Table

from graphcoref.cli.output import check_folder
from graphcoref.cli.terminal import Terminal, print_json
from graphcoref.cli.training import (
    add_training_arguments,
    checked_config,
    chosen_overrides,
    swept_overrides,
    variant_name,
)
from graphcoref.cli.usage import Commands, add_command
from graphcoref.data import KINDS
from graphcoref.errors import ConfigError
from graphcoref.progress import show_progress

if TYPE_CHECKING:
    from graphcoref.config import Config
    from graphcoref.model.manifest import Manifest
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
    add(
        "--sweep",
        action="append",
        default=[],
        metavar="KEY=A,B",
        help="try each value as --set would; if repeated, every combination",
    )
    add("--json", action="store_true", help="print JSON, with values from 0 to 1")
    add_training_arguments(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    """Trains whatever is not trained yet, and prints the table."""
    if options.seeds < 1:
        raise ConfigError(f"--seeds {options.seeds}: ask for at least one.")
    if options.folds and options.folds < 2:
        raise ConfigError(f"--folds {options.folds}: ask for at least two, or leave it out.")
    check_folder(options.output)
    overrides = chosen_overrides(options)
    variants = [
        (name, swept) for name in options.configs for swept in swept_overrides(options.sweep)
    ]
    configs = [_variant(name, overrides, swept) for name, swept in variants]

    from graphcoref.training.comparing import compare, differences
    from graphcoref.training.run import runtime_for

    runtime_for(options.device)  # refuses a missing GPU before the corpus is read
    folder, runs = Path(options.output), {"seeds": options.seeds, "folds": options.folds}
    with show_progress():
        trained = compare(configs, options.corpus, folder, device=options.device, **runs)
    names = [config.name for config in configs]
    gains = list(differences(names, folder, **runs)) if len(configs) > 1 else []
    if options.json:
        pairs = zip(trained, variants, strict=True)
        rows = [_summary(models, swept, options) for models, (_, swept) in pairs]
        print_json({**runs, "configs": rows, "gains": [each._asdict() for each in gains]})
    else:
        _print_tables(trained, gains, options)


def _variant(name: str, overrides: Sequence[str], swept: Sequence[str]) -> "Config":
    config = checked_config(name, [*overrides, *swept])
    return config.model_copy(update={"name": variant_name(config.name, swept)})


def _scores(models: Sequence["Manifest"], kind: str) -> list[float]:
    return [model.dev_scores[kind] for model in models if kind in model.dev_scores]


def _summary(
    models: Sequence["Manifest"], swept: Sequence[str], options: argparse.Namespace
) -> dict[str, Any]:
    from graphcoref.training.comparing import runs_of

    name, scores = models[0].name, {kind: _scores(models, kind) for kind in KINDS}
    runs = zip(runs_of(options.seeds, options.folds), models, strict=True)
    return {
        "name": name,
        "set": list(swept),
        "protocol": models[0].config.training.protocol,
        "mean": {kind: mean(own) for kind, own in scores.items() if own},
        "deviation": {kind: stdev(own) for kind, own in scores.items() if len(own) > 1},
        "runs": [
            {"folder": str(Path(options.output, name, run)), "seed": seed, "scores": m.dev_scores}
            for (run, seed, _), m in runs
        ],
    }


def _print_tables(
    trained: Sequence[Sequence["Manifest"]],
    gains: Sequence["Difference"],
    options: argparse.Namespace,
) -> None:
    table = _table("protocol", "events", "entities")
    for models in trained:
        cells = (_cell(_scores(models, kind)) for kind in KINDS)
        table.add_row(models[0].name, models[0].config.training.protocol, *cells)
    console = Terminal()
    console.print(table)
    over = f"seeds 0 to {options.seeds - 1}" if options.seeds > 1 else "seed 0"
    over += f" and {options.folds} folds" if options.folds else ""
    spread = "mean ± standard deviation over " if options.seeds > 1 or options.folds else ""
    console.print(f"CoNLL F1 on dev, with gold mentions and singletons kept: {spread}{over}.")
    if gains:
        console.print(_gains(gains))
        console.print(
            "The same on each dev corpus, with the runs pooled. Gains are over "
            f"{trained[0][0].name}, with 95% intervals from a paired bootstrap over stories."
        )


def _table(*headings: str) -> Table:
    # Swept names are long, and differ at their ends.
    others = (Column(heading, no_wrap=True) for heading in headings)
    return Table(Column("config", overflow="fold"), *others, box=box.SIMPLE_HEAD)


def _gains(found: Iterable["Difference"]) -> Table:
    table = _table("corpus", "kind", "F1", "gain", "interval")
    for each in found:
        gain, low, high = (f"{100 * value:+.1f}" for value in (each.gain, *each.interval))
        cells = (gain, f"{low} to {high}") if any(each.interval) else ()
        table.add_row(each.config, each.corpus, each.kind, f"{100 * each.score:.1f}", *cells)
    return table


def _cell(scores: list[float]) -> str:
    spread = f" ± {100 * stdev(scores):.1f}" if len(scores) > 1 else ""
    return f"{100 * mean(scores):.1f}{spread}" if scores else ""
