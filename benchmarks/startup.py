"""What a command costs before its real work, against importing torch and loading a model."""

import resource
import subprocess
import sys
import tempfile

from graphcoref.files import PACKAGE

ARTICLES = str(PACKAGE / "demo" / "articles")
READERS = ("index list", "index export", "index changes", "timeline", "show")


def _seconds(*arguments: str) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def _command(*arguments: str) -> float:
    return _seconds("-m", "graphcoref", *arguments)


def _readers() -> dict[str, float]:
    """Each command that needs no model, from start to finish on an index of the demo."""
    with tempfile.TemporaryDirectory() as folder:
        _command("index", "add", folder, ARTICLES)
        return {
            name: _command(*name.split(), folder, *(["en1"] if name == "show" else []))
            for name in READERS
        }


def run() -> dict[str, float]:
    torch = _seconds("-c", "import torch")
    loading = _seconds("-c", "import graphcoref; graphcoref.load().resolve(['Acme closed.'])")
    spent = {"--help": _command("--help"), "resolve the demo": _command("resolve", ARTICLES)}
    readers = _readers()
    seconds = spent | {"load resolve": loading} | readers
    return (
        {f"{name}: seconds": value for name, value in seconds.items()}
        | {f"{name}: times importing torch": value / torch for name, value in spent.items()}
        | {f"{name}: times loading resolve": value / loading for name, value in readers.items()}
    )
