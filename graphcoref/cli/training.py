"""The arguments and checks that `train` and `compare` share."""

import argparse
from collections.abc import Sequence
from typing import TYPE_CHECKING

from graphcoref.cli.options import add_plugin_argument
from graphcoref.errors import ConfigError

if TYPE_CHECKING:
    from graphcoref.config import Config


def add_training_arguments(parser: argparse.ArgumentParser) -> None:
    """Adds --corpus, --set and --plugin."""
    parser.add_argument(
        "--corpus",
        required=True,
        metavar="PATH",
        help="ECB+ (zip or folder), or labelled JSON Lines, CorefUD or CoNLL-2012",
    )
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="change a key of the config, as in encoder.width=64; may be repeated",
    )
    add_plugin_argument(parser)


def checked_config(name: str, overrides: Sequence[str]) -> "Config":
    """Reads a config and builds its components, so that a mistake shows before any training."""
    from graphcoref.config import load_config

    config = load_config(name, overrides)

    from graphcoref.model.networks import Model

    try:
        Model(config)
    except ConfigError as error:
        raise ConfigError(f"{name}: {error}") from None
    return config
