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


def build_parser() -> argparse.ArgumentParser:
    """The parser, with a subcommand for each module of `graphcoref.cli.commands`."""
    parser = argparse.ArgumentParser(prog="graphcoref", description=graphcoref.__doc__)
    parser.add_argument("--version", action="version", version=graphcoref.__version__)
    subparsers = parser.add_subparsers(metavar="COMMAND", required=True)
    for module in pkgutil.iter_modules(commands.__path__):
        importlib.import_module(f"{commands.__name__}.{module.name}").add_parser(subparsers)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs one command and returns its exit status."""
    options = build_parser().parse_args(arguments)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", GraphcorefWarning)
            warnings.showwarning = _show_warning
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
