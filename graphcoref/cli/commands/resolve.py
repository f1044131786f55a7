"""`graphcoref resolve`: from articles to stories and chains."""

import argparse

from graphcoref.cli.inputs import add_input_arguments, read_inputs
from graphcoref.cli.options import (
    add_backend_arguments,
    add_linking_arguments,
    add_model_arguments,
    chosen_thresholds,
    load_resolver,
    open_backend,
)
from graphcoref.cli.output import add_output_argument, check_output, write_output
from graphcoref.cli.usage import Commands, add_command
from graphcoref.formats import read_corrections
from graphcoref.progress import show_progress


def add_parser(commands: Commands) -> None:
    """Adds the command."""
    summary = "find the stories, events and entities of some articles"
    parser = add_command(commands, "resolve", summary)
    add_input_arguments(parser)
    add_output_argument(parser)
    add_model_arguments(parser)
    add_linking_arguments(parser)
    add_backend_arguments(parser)
    parser.add_argument(
        "--scope",
        choices=["collection", "document"],
        default="collection",
        help="link across all documents (the default), or only within each",
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    """Checks all that is cheap to check, and only then loads the model."""
    check_output(options)
    thresholds = chosen_thresholds(options)
    corrections = read_corrections(options.corrections) if options.corrections else None
    collection = read_inputs(options)
    with open_backend(options) as backend, show_progress():
        result = load_resolver(options).resolve(
            collection.documents,
            threshold=thresholds,
            scope=options.scope,
            corrections=corrections,
            backend=backend,
        )
    result.skipped = collection.skipped
    write_output(result, options)
