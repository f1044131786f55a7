"""Parses the command line, runs a command and turns our errors into one message."""

import atexit
import gc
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
    show,
    timeline,
    train,
)
from graphcoref.cli.terminal import checked_stdout, tell
from graphcoref.cli.usage import Parser
from graphcoref.errors import GraphcorefError, GraphcorefWarning
from graphcoref.plugins import load_plugin


def build_parser() -> Parser:
    """The parser, with the commands in the order in which a user meets them."""
    parser = Parser(prog="graphcoref", description=graphcoref.__doc__)
    parser.add_argument("--version", action="version", version=graphcoref.__version__)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    analysts = (resolve, timeline, show, export, index)
    for command in (*analysts, train, compare, evaluate, scoreboard, score, reproduce, doctor):
        command.add_parser(commands)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs one command and returns its exit status."""
    if arguments is None:  # the process is ours
        # Searching the libraries' million objects for cycles would take a quarter of a short run.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
    try:
        with checked_stdout(), warnings.catch_warnings():
            options = build_parser().parse_args(arguments)
            warnings.simplefilter("always", GraphcorefWarning)
            warnings.showwarning = _show_warning
            for path in getattr(options, "plugin", ()):
                load_plugin(path)
            return options.run(options) or 0
    except GraphcorefError as error:
        tell(f"error: {error}")
        return 2
    except KeyboardInterrupt:
        tell("interrupted")
        return 130
    except BrokenPipeError:  # the reader (`head`, say) has had enough
        return 0


def _show_warning(message: Warning | str, *_: Any, **__: Any) -> None:
    tell(f"warning: {message}")
