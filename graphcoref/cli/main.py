"""Parses the command line, runs a command and turns our errors into one message."""

import argparse
import importlib
import os
import pkgutil
import sys
import warnings
from collections.abc import Sequence
from typing import Any

import graphcoref
from graphcoref.cli import commands
from graphcoref.errors import GraphcorefError, GraphcorefWarning
from graphcoref.plugins import load_plugin

# A command with one of these arguments loads or trains a model.
MODEL_ARGUMENTS = {"model", "config", "configs", "corpus"}


def build_parser() -> argparse.ArgumentParser:
    """The parser, with a subcommand for each module of `graphcoref.cli.commands`."""
    parser = argparse.ArgumentParser(prog="graphcoref", description=graphcoref.__doc__)
    parser.add_argument("--version", action="version", version=graphcoref.__version__)
    subparsers = parser.add_subparsers(metavar="COMMAND", required=True)
    for module in pkgutil.iter_modules(commands.__path__):
        importlib.import_module(f"{commands.__name__}.{module.name}").add_parser(subparsers)
    _offer_plugins(parser)
    return parser


def _offer_plugins(parser: argparse.ArgumentParser) -> None:
    """Adds --plugin to every command that needs a model, however deeply it is nested."""
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command in set(action.choices.values()):
                _offer_plugins(command)
    if any(action.dest in MODEL_ARGUMENTS for action in parser._actions):
        parser.add_argument(
            "--plugin",
            action="append",
            default=[],
            metavar="FILE.py",
            help="run this file first, to register its components; may be repeated",
        )


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs one command and returns its exit status."""
    options = build_parser().parse_args(arguments)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", GraphcorefWarning)
            warnings.showwarning = _show_warning
            for path in getattr(options, "plugin", ()):
                load_plugin(path)
            return options.run(options) or 0
    except GraphcorefError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
        return 130
    except BrokenPipeError:
        # The reader (`head`, say) has had enough; keep Python from complaining at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _show_warning(message: Warning | str, *_: Any, **__: Any) -> None:
    print(f"warning: {message}", file=sys.stderr)
