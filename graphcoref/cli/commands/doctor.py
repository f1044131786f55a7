"""`graphcoref doctor`: checks each part of the installation in turn."""

import argparse
import platform
from collections.abc import Callable
from importlib.metadata import version

from rich.table import Table
from rich.text import Text

import graphcoref
from graphcoref.cli.options import add_model_arguments, load_resolver
from graphcoref.cli.terminal import Terminal
from graphcoref.cli.usage import Commands, add_command
from graphcoref.errors import GraphcorefError

LIBRARIES = ("torch", "dgl", "transformers", "stanza", "spacy", "faiss-cpu")
REINSTALL = "Install graphcoref again, in a new environment."
SAMPLE = ["Acme bought Zenith on Monday.", "Acme's takeover of Zenith closed."]


def add_parser(commands: Commands) -> None:
    """Adds the command."""
    summary = "check that the libraries, the parser and a model work here"
    parser = add_command(commands, "doctor", summary)
    add_model_arguments(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    """Prints a row for each check. The status is 2 if any fails."""
    checks: dict[str, Callable[[], str]] = {
        "graphcoref": lambda: f"{graphcoref.__version__} on Python {platform.python_version()}",
        "libraries": lambda: ", ".join(f"{name} {version(name)}" for name in LIBRARIES),
        "graphs": _check_graphs,
        "parser": lambda: _check_parser(options.parser or "compact"),
        "model": lambda: _check_model(options),
    }
    table, status = Table(box=None, show_header=False), 0
    for name, check in checks.items():
        try:
            table.add_row(Text("ok", "green"), name, Text(check()))
        except Exception as error:  # a broken installation can raise anything
            remedy = "" if isinstance(error, GraphcorefError) else f". {REINSTALL}"
            table.add_row(Text("FAILED", "bold red"), name, Text(f"{error}{remedy}"))
            status = 2
    Terminal().print(table)
    return status


def _check_graphs() -> str:
    import torch

    from graphcoref.graphs import dgl

    sums = dgl.ops.copy_u_sum(dgl.graph(([0, 1], [2, 2])), torch.ones(3))
    if sums.tolist() != [0, 0, 2]:
        raise RuntimeError("DGL adds messages up wrongly")
    return f"DGL passes messages on the CPU; torch's threads: {torch.get_num_threads()}"


def _check_parser(name: str) -> str:
    from graphcoref.parsers import load_parser

    [document] = load_parser(name).parse([graphcoref.Document("sample", SAMPLE[0])])
    assert document.parse is not None
    return f"{name}: " + " ".join(map("{}/{}".format, document.words, document.parse.relations))


def _check_model(options: argparse.Namespace) -> str:
    resolver = load_resolver(options)
    if resolver.manifest.config.detector.name == "given":
        return f"{resolver.manifest.name} loads; it links given mentions only"
    names = [event.name for event in resolver.resolve(SAMPLE).events]
    return f"{resolver.manifest.name} finds: {'; '.join(names) or 'no event'}"
