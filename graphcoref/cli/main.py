"""Parses the command line, runs a command and turns our errors into one message."""

import os
import sys
import warnings
from collections.abc import Sequence
from typing import Any

import graphcoref
from graphcoref.cli.commands import (
    compare,
    doctor,
    evaluate,
    export,
    index,
    reproduce,
    resolve,
    score,
    scoreboard,
    train,
)
from graphcoref.cli.usage import Parser
from graphcoref.errors import GraphcorefError, GraphcorefWarning
from graphcoref.plugins import load_plugin


def build_parser() -> Parser:
    """The parser, with the commands in the order in which a user meets them."""
    parser = Parser(prog="graphcoref", description=graphcoref.__doc__)
    parser.add_argument("--version", action="version", version=graphcoref.__version__)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    analysts = (resolve, export, index)
    for command in (*analysts, train, compare, evaluate, scoreboard, score, reproduce, doctor):
        command.add_parser(commands)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs one command and returns its exit status."""
    try:
        options = build_parser().parse_args(arguments)
        with warnings.catch_warnings():
            warnings.simplefilter("always", GraphcorefWarning)
            warnings.showwarning = _show_warning
            for path in getattr(options, "plugin", ()):
                load_plugin(path)
            status = options.run(options) or 0
        sys.stdout.flush()  # a closed pipe must fail here, and not at exit
        return status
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
