"""The output arguments that commands share."""

import argparse
import os
import sys
from collections.abc import Iterable
from pathlib import Path

from graphcoref.cli.chain_tables import show_chains, totals
from graphcoref.cli.terminal import Terminal
from graphcoref.data import Result
from graphcoref.data.result import writer_for
from graphcoref.errors import OutputError
from graphcoref.formats.detection import is_our_output
from graphcoref.registry import writers


def add_output_argument(parser: argparse.ArgumentParser) -> None:
    """Adds -o OUT, as `options.output`."""
    parser.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        help="a .json, .csv, .conll, .conllu, .graphml, .html or .txt (resolved text) file, "
        "or - for JSON on standard output; without it, a table is shown",
    )


def check_output(options: argparse.Namespace) -> None:
    """Refuses, before any work is done, an output that cannot or should not be written."""
    if options.output in (None, "-"):
        return
    name = str(options.output)
    target = Path(os.path.realpath(name))
    try:
        if name.endswith(("/", os.sep)) or target.is_dir():
            example = Path(name) / "chains.json"
            raise OutputError(f"{name}: this is a folder. Name a file, such as {example}.")
        writer_for(name)
        folder = next(parent for parent in target.parents if parent.exists())
        if not folder.is_dir() or not os.access(folder, os.W_OK):
            raise OutputError(f"{name}: cannot write in {folder}. Choose another path.")
        if target.is_file() and any(_is_read_from(target, path) for path in _inputs(options)):
            raise OutputError(f"{name}: writing it would overwrite an input. Choose another name.")
    except OSError as error:
        raise OutputError(f"{name}: cannot write it ({error.strerror}). Choose another.") from None


def check_folder(name: str) -> None:
    """Refuses, before any work is done, a folder for output that cannot be written."""
    try:
        path = Path(name).absolute()
        nearest = next(each for each in (path, *path.parents) if each.exists())
    except OSError as error:
        raise OutputError(f"{name}: cannot write it ({error.strerror}). Choose another.") from None
    if nearest == path and not nearest.is_dir():
        raise OutputError(f"{name}: this is a file. Name a folder.")
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise OutputError(f"{name}: cannot write in {nearest}. Choose another path.")


def write_output(result: Result, options: argparse.Namespace) -> None:
    """Saves the result, prints it as JSON, or shows it as tables."""
    if options.output is None:
        show_chains(result, Terminal())
    elif options.output == "-":
        # JSON is UTF-8 whatever the terminal's encoding.
        sys.stdout.flush()
        sys.stdout.buffer.writelines(part.encode() for part in writers.get(".json")(result))
        sys.stdout.buffer.flush()
    else:
        result.save(options.output)
        print(f"Wrote {options.output}: {totals(result)}.", file=sys.stderr)


def _inputs(options: argparse.Namespace) -> Iterable[Path]:
    for name in ("inputs", "mentions", "corrections", "result"):
        given = getattr(options, name, None) or []
        yield from map(Path, given if isinstance(given, list) else [given])


def _is_read_from(target: Path, path: Path) -> bool:
    if not path.is_dir():
        return path.exists() and target.samefile(path)
    if not target.is_relative_to(path.resolve()):
        return False
    with target.open("rb") as stream:
        start = stream.read(8192)
    return bool(start) and not is_our_output(start)
