"""The arguments and checks that `train` and `compare` share."""

import argparse
import json
from collections.abc import Sequence
from typing import TYPE_CHECKING

from graphcoref.cli.options import add_plugin_argument
from graphcoref.errors import ConfigError

if TYPE_CHECKING:
    from graphcoref.config import Config


SPLITS = {"train": "to learn from", "dev": "to tune on", "test": "to hold out"}


def add_training_arguments(parser: argparse.ArgumentParser) -> None:
    """Adds --corpus, the named splits, --set and --plugin."""
    parser.add_argument(
        "--corpus",
        metavar="PATH",
        help="ECB+ (zip or folder), or labelled JSON Lines, CorefUD or CoNLL-2012",
    )
    for split, use in SPLITS.items():
        parser.add_argument(
            f"--{split}",
            action="append",
            default=[],
            metavar="FILE|TOPIC",
            help=f"a labelled file, or a topic of the corpus, {use}; may be repeated",
        )
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="change a key of the config, as in encoder.width=64; may be repeated",
    )
    add_plugin_argument(parser)


def chosen_overrides(options: argparse.Namespace) -> list[str]:
    """What --set says, and the named splits in the same form."""
    named = {split: names for split in SPLITS if (names := getattr(options, split))}
    if not options.corpus and not named.get("train"):
        raise ConfigError("there is nothing to learn from. Give --corpus PATH, or --train FILE.")
    splits = [f"training.splits={json.dumps(named, ensure_ascii=False)}"] if named else []
    return [*options.set, *splits]


def checked_config(name: str, overrides: Sequence[str]) -> "Config":
    """Reads a config and builds its components, so that a mistake shows before any training."""
    from graphcoref.config import load_config

    config = load_config(name, overrides)

    from graphcoref.model.model import Model

    try:
        Model(config)
    except ConfigError as error:
        raise ConfigError(f"{name}: {error}") from None
    return config
