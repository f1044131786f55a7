"""The options that choose a model and steer it, shared by the commands that load one."""

import argparse
from typing import TYPE_CHECKING

import graphcoref
from graphcoref.collection.backends import Backend, DaskBackend, LocalBackend
from graphcoref.data import KINDS
from graphcoref.errors import ConfigError, suggest

if TYPE_CHECKING:
    from graphcoref.collection.resolver import Resolver


def add_model_arguments(parser: argparse.ArgumentParser) -> None:
    """Adds --model, --parser, --encoder, --device, --precision and --plugin."""
    group = parser.add_argument_group("the model")
    add = group.add_argument
    add(
        "--model",
        default="default",
        metavar="NAME|DIR",
        help="default, accurate, a trained one, or OWNER/NAME@REVISION on the Hugging Face hub",
    )
    add("--parser", metavar="NAME", help="compact, stanza, stanza:LANG, spacy:MODEL or a folder")
    add("--encoder", metavar="DIR", help="a copy of the model's transformer, for offline use")
    add("--device", default="cpu", metavar="cpu|cuda", help="where the transformer runs")
    add(
        "--precision",
        choices=["float32", "int8"],
        default="float32",
        help="of the transformer on a CPU; int8 is faster and a little less accurate",
    )
    add_plugin_argument(group)


def add_plugin_argument(parser: argparse._ActionsContainer) -> None:
    """Adds --plugin, whose files `main` runs before the command."""
    parser.add_argument(
        "--plugin",
        action="append",
        default=[],
        metavar="FILE.py",
        help="run this file first, to register its components; may be repeated",
    )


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


def add_backend_arguments(parser: argparse.ArgumentParser) -> None:
    """Adds --backend, --address and --workers."""
    add = parser.add_argument_group("where the work runs").add_argument
    add("--backend", choices=["local", "dask"], help="this process (the default), or Dask workers")
    add("--address", metavar="HOST:PORT", help="a Dask scheduler; without it, workers start here")
    add("--workers", type=int, metavar="N", help="how many start here (default: one a core)")


def open_backend(options: argparse.Namespace) -> Backend:
    """The backend that the options name. --address and --workers imply Dask."""
    implied = options.address is not None or options.workers is not None
    if options.backend == "local" and implied:
        raise ConfigError("--address and --workers are for Dask. Write --backend dask.")
    if options.backend == "dask" or implied:
        return DaskBackend(options.address, workers=options.workers)
    return LocalBackend()


def load_resolver(options: argparse.Namespace) -> "Resolver":
    """The model that the options name."""
    return graphcoref.load(
        options.model,
        parser=options.parser,
        encoder=options.encoder,
        device=options.device,
        precision=options.precision,
    )


def chosen_thresholds(options: argparse.Namespace) -> dict[str, float]:
    """The thresholds by kind; one with a kind overrides one without."""
    chosen: dict[str, float] = {}
    for text in sorted(options.threshold, key=lambda text: "=" in text):
        kind, _, number = text.rpartition("=")
        if kind and kind not in KINDS:
            raise ConfigError(f'--threshold {text}: unknown kind "{kind}". {suggest(kind, KINDS)}')
        try:
            value = float(number)
        except ValueError:
            raise ConfigError(f"--threshold {text}: write it like 0.6, or event=0.6.") from None
        if not 0 <= value <= 1:
            raise ConfigError(f"--threshold {text}: this is no probability. Choose from 0 to 1.")
        chosen |= dict.fromkeys([kind] if kind else KINDS, value)
    return chosen
