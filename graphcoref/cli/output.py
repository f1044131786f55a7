"""The output arguments that commands share."""

import argparse
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from graphcoref import files
from graphcoref.cli.chain_tables import show_chains, totals
from graphcoref.cli.terminal import Terminal, tell
from graphcoref.data import Result
from graphcoref.data.chains import count
from graphcoref.data.result import writer_for
from graphcoref.errors import OutputError
from graphcoref.formats.own_output import is_our_output
from graphcoref.formats.writers.csv import CSV_TABLES, write_csv
from graphcoref.registry import writers


def add_output_argument(parser: argparse.ArgumentParser) -> None:
    """Adds -o OUT, as `options.output`, and --table."""
    parser.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        help="a .json, .html, .xlsx, .csv, .gexf (chains for Gephi), .graphml, .conll, .conllu or "
        ".txt (resolved text) file, or - for JSON on standard output; without it, a table is shown",
    )
    parser.add_argument(
        "--table",
        choices=list(CSV_TABLES),
        metavar="NAME",
        help="what a .csv file holds: mentions (the default), events, entities, quotes or stories; "
        "or nodes or edges, for Neo4j",
    )


def check_output(options: argparse.Namespace) -> None:
    """Refuses, before any work is done, an output that cannot or should not be written."""
    table = getattr(options, "table", None)
    if table and Path(options.output or "").suffix.lower() != ".csv":
        raise OutputError(f"--table chooses what a CSV file holds. Write -o {table}.csv.")
    if options.output in (None, "-"):
        return
    name = str(options.output)
    target = Path(os.path.realpath(name))
    with _explaining(name):
        if name.endswith(("/", os.sep)) or target.is_dir():
            example = Path(name) / "chains.json"
            raise OutputError(f"{name}: this is a folder. Name a file, such as {example}.")
        writer_for(name)
        _check_writable(name, target.parent)
        if target.is_file() and any(_is_read_from(target, path) for path in _inputs(options)):
            raise OutputError(f"{name}: writing it would overwrite an input. Choose another name.")


def check_folder(name: str) -> None:
    """Refuses, before any work is done, a folder for output that cannot be written."""
    with _explaining(name):
        path = Path(name).absolute()
        if path.exists() and not path.is_dir():
            raise OutputError(f"{name}: this is a file. Name a folder.")
        _check_writable(name, path)


def _check_writable(name: str, folder: Path) -> None:
    """The folder may be yet to be made, so the nearest one that exists decides."""
    nearest = next(each for each in (folder, *folder.parents) if each.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise OutputError(f"{name}: cannot write in {nearest}. Choose another path.")


@contextmanager
def _explaining(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OutputError(f"{name}: cannot write it ({error.strerror}). Choose another.") from None


def write_output(result: Result, options: argparse.Namespace) -> None:
    """Saves the result, prints it as JSON, or shows it as tables."""
    if options.output is None:
        show_chains(result, Terminal())
    elif options.output == "-":
        # JSON is UTF-8 whatever the terminal's encoding.
        sys.stdout.flush()
        sys.stdout.buffer.writelines(part.encode() for part in writers.get(".json")(result))
        sys.stdout.buffer.flush()
    elif table := getattr(options, "table", None):
        files.write_text(options.output, write_csv(result, table=table))
        tell(f"Wrote {options.output}: the {table} of {count(len(result.documents), 'document')}.")
    else:
        result.save(options.output)
        tell(f"Wrote {options.output}: {totals(result)}.")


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
