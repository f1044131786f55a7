"""What a command costs before its real work, against importing torch and loading a model.

`python -m benchmarks.startup FOLDER` does it for the 982 articles of ECB+, with the findings' share
of their time. It keeps their index in FOLDER, and a second run only times the commands again.
"""

import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from graphcoref.files import PACKAGE

ARTICLES = str(PACKAGE / "demo" / "articles")
READERS = ("index list", "index export", "index changes", "timeline", "show")


def _seconds(*arguments: str) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def _command(*arguments: str) -> float:
    return _seconds("-m", "graphcoref", *arguments)


def _reader(name: str, source: str | Path) -> float:
    return _command(*name.split(), str(source), *(["en1"] if name == "show" else []))


def _loading() -> float:
    return _seconds("-c", "import graphcoref; graphcoref.load().resolve(['Acme closed.'])")


def _readers() -> dict[str, float]:
    """Each command that needs no model, from start to finish on an index of the demo."""
    with tempfile.TemporaryDirectory() as folder:
        _command("index", "add", folder, ARTICLES)
        return {name: _reader(name, folder) for name in READERS}


def _build(folder: Path) -> Iterator[tuple[str, float]]:
    """Adding and exporting are the work of `resolve`. All of the export counts as findings."""
    from benchmarks.articles import copies
    from benchmarks.scaling import warm_index
    from graphcoref.findings.stories import group_articles

    documents, index = copies(1), warm_index(folder)
    start = time.process_time()
    index.add(documents)
    yield "add: seconds", (adding := time.process_time() - start)
    result = index.export()
    yield "export: seconds", (exporting := time.process_time() - start - adding)
    result.save(folder / "chains.json")
    start = time.process_time()
    group_articles(documents)
    yield "of the add, stories: seconds", (grouping := time.process_time() - start)
    yield "share that findings add", (exporting + grouping) / (adding - grouping)


def at_scale(folder: Path) -> Iterator[tuple[str, float]]:
    """Each command from start to finish, on the index and on its saved result."""
    if not (folder / "chains.json").exists():
        yield from _build(folder)
    yield "load resolve: seconds", (loading := _loading())
    for name in ("index list", "index export"):
        yield f"{name}: times loading resolve", _reader(name, folder) / loading
    for name in ("timeline", "show"):
        spent = _reader(name, folder / "chains.json")
        yield f"{name} of the result: times loading resolve", spent / loading


def run() -> dict[str, float]:
    rounds = [(_seconds("-c", "import torch"), _command("resolve", ARTICLES)) for _ in range(3)]
    (torch, demo), loading = map(min, zip(*rounds, strict=True)), _loading()
    spent = {"--help": _command("--help"), "resolve the demo": demo}
    readers = _readers()
    seconds = spent | {"load resolve": loading} | readers
    return (
        {f"{name}: seconds": value for name, value in seconds.items()}
        | {f"{name}: times importing torch": value / torch for name, value in spent.items()}
        | {f"{name}: times loading resolve": value / loading for name, value in readers.items()}
    )


if __name__ == "__main__":
    for figure, value in at_scale(Path(sys.argv[1])):
        print(f"{figure:50} {value:8.3f}", flush=True)
