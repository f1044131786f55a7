"""The arguments and checks that `train` and `compare` share."""

import argparse
import json
import re
import zlib
from collections.abc import Sequence
from itertools import product
from typing import TYPE_CHECKING

from graphcoref.cli.options import add_plugin_argument
from graphcoref.errors import ConfigError

if TYPE_CHECKING:
    from graphcoref.config import Config


SPLITS = {"train": "to learn from", "dev": "to tune on", "test": "to hold out"}
LONGEST_NAME = 100  # a swept config's name is its folder's too


def add_training_arguments(parser: argparse.ArgumentParser) -> None:
    """Adds --corpus, the named splits, --set, --device and --plugin."""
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
    parser.add_argument(
        "--device", default="cpu", metavar="cpu|cuda", help="where the frozen transformer runs"
    )
    add_plugin_argument(parser)


def chosen_overrides(options: argparse.Namespace) -> list[str]:
    """What --set says, and the named splits in the same form."""
    named = {split: names for split in SPLITS if (names := getattr(options, split))}
    if not options.corpus and not named.get("train"):
        raise ConfigError("there is nothing to learn from. Give --corpus PATH, or --train FILE.")
    splits = [f"training.splits={json.dumps(named, ensure_ascii=False)}"] if named else []
    return [*options.set, *splits]


def swept_overrides(sweeps: Sequence[str]) -> list[tuple[str, ...]]:
    """Every combination of the values of each `KEY=A,B`, as --set would take them."""
    keys = [sweep.partition("=")[0] for sweep in sweeps]
    for key in (key for key in keys if keys.count(key) > 1):
        raise ConfigError(f"--sweep {key}: it is given twice. List all its values once, as A,B,C.")
    return list(product(*map(_alternatives, sweeps)))


def _alternatives(sweep: str) -> list[str]:
    import yaml

    key, _, values = sweep.partition("=")
    listed = f"[{values}]".replace("\u00a0", " ")
    try:
        node = yaml.compose(listed, yaml.SafeLoader)
    except (yaml.YAMLError, RecursionError):
        node = None
    items = node.value if isinstance(node, yaml.SequenceNode) else []
    texts = dict.fromkeys(listed[item.start_mark.index : item.end_mark.index] for item in items)
    if not key or not texts:
        raise ConfigError(
            f'--sweep {sweep}: write it as KEY=A,B, like "encoder.width=32,64" or '
            '"encoder.layers=[gcn],[gcn, gat]".'
        )
    return [f"{key}={text}" for text in texts]


def variant_name(name: str, overrides: Sequence[str]) -> str:
    """A name such as `default,encoder.width=32`, which suits a folder on any system."""
    changes = "".join(f",{each}" for each in overrides).replace(":", "=").replace(" ", "")
    whole = name + re.sub(r"[^\w.,=+\[\]{}-]", "_", changes)
    if overrides and len(whole) > LONGEST_NAME:
        return f"{whole[:LONGEST_NAME]}~{zlib.crc32(whole.encode()):08x}"
    return whole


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
