"""The options that choose a model and steer it, shared by the commands that load one."""

import argparse
from typing import TYPE_CHECKING

import graphcoref
from graphcoref.data import KINDS
from graphcoref.errors import ConfigError

if TYPE_CHECKING:
    from graphcoref.pipeline.resolver import Resolver


def add_model_arguments(parser: argparse.ArgumentParser) -> None:
    """Adds --model, --parser and --encoder."""
    add = parser.add_argument_group("the model").add_argument
    add("--model", default="default", metavar="NAME|DIR", help="a shipped model or a trained one")
    add("--parser", metavar="NAME", help="compact, stanza, stanza:LANG, spacy:MODEL or a folder")
    add("--encoder", metavar="DIR", help="a copy of the model's transformer, for offline use")


def add_linking_arguments(parser: argparse.ArgumentParser) -> None:
    """Adds --threshold and --corrections."""
    add = parser.add_argument_group("linking").add_argument
    add(
        "--threshold",
        action="append",
        default=[],
        metavar="[KIND=]T",
        help="stop merging below this probability: higher is more precise, lower links more",
    )
    add("--corrections", metavar="FILE", help="must-link and cannot-link pairs of mentions")


def load_resolver(options: argparse.Namespace) -> "Resolver":
    """The model that the options name."""
    return graphcoref.load(options.model, parser=options.parser, encoder=options.encoder)


def chosen_thresholds(options: argparse.Namespace) -> dict[str, float]:
    """The thresholds by kind; one with a kind overrides one without."""
    chosen: dict[str, float] = {}
    for text in sorted(options.threshold, key=lambda text: "=" in text):
        kind, _, number = text.rpartition("=")
        try:
            chosen |= dict.fromkeys([kind] if kind else KINDS, float(number))
        except ValueError:
            raise ConfigError(f"--threshold {text}: write it like 0.6, or event=0.6.") from None
    return chosen
