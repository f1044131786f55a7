"""From 982 to 9,820 articles, and then 10 more. It takes over an hour and 6 GB of disk.

Each size is added to a new index and exported as JSON in a fresh process. That is the work of
`resolve`, through the same code, and it leaves the index to add to.
"""

import random
import tempfile
from pathlib import Path

import graphcoref
from benchmarks.articles import copies, corpus
from benchmarks.measuring import in_fresh_process, peak_megabytes, prefixed, profile
from graphcoref.data import Document

COPIES = 10


def warm_index(folder: Path) -> graphcoref.Index:
    """An index whose model has started: counting start-up would flatter the larger run."""
    corpus.cache_clear()
    resolver = graphcoref.load()
    resolver.resolve(["Acme bought Zenith."])
    return graphcoref.Index(folder, resolver)


def build(folder: Path, documents: list[Document]) -> dict[str, float]:
    """Resolves the documents into an index, and writes the result."""
    index = warm_index(folder)
    with profile() as spent:
        index.add(documents)
        result = index.export()
        result.save(folder / "chains.json")
    return {
        "mentions": len(result.mentions),
        "chains": len(result.chains),
        **spent,
        "peak_mb": peak_megabytes(),
        "index_mb": (folder / "index.sqlite").stat().st_size / 1e6,
    }


def add(folder: Path, documents: list[Document]) -> dict[str, float]:
    """Adds the documents to an index."""
    index = warm_index(folder)
    with profile() as spent:
        index.add(documents)
    return {**spent, "peak_mb": peak_megabytes()}


def ten_more() -> list[Document]:
    """New articles, from stories all over the collection."""
    return random.Random(0).sample(copies(1, first=COPIES), 10)


def report(small: dict, large: dict, added: dict) -> dict[str, float]:
    return {
        **prefixed("982", small),
        **prefixed("9,820", large),
        **prefixed("10 more", added),
        "growth in time": large["seconds"] / small["seconds"],
        "speedup of adding over resolving again": large["seconds"] / added["seconds"],
    }


def run() -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        small, large = Path(scratch, "small"), Path(scratch, "large")
        return report(
            in_fresh_process(build, small, copies(1)),
            in_fresh_process(build, large, copies(COPIES)),
            in_fresh_process(add, large, ten_more()),
        )
