"""`graphcoref export`: a saved result in another format."""

import argparse

from graphcoref.cli.output import add_output_argument, check_output, write_output
from graphcoref.cli.usage import Commands, add_command
from graphcoref.data import Result


def add_parser(commands: Commands) -> None:
    """Adds the command."""
    summary = "convert a saved result to another format, or show it"
    parser = add_command(commands, "export", summary)
    parser.add_argument("result", metavar="RESULT.json", help="what `resolve -o` wrote")
    add_output_argument(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    """Runs the command. It needs no model."""
    check_output(options)
    write_output(Result.load(options.result), options)
