"""An index of 1,000 articles against one of 10,000. docs/collections.md gives the method."""

import random
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import graphcoref
from benchmarks.articles import copies, corpus, openings
from benchmarks.exporting import export
from benchmarks.measuring import in_fresh_process, peak_megabytes, prefixed
from benchmarks.replay import Replaying, article, tile
from graphcoref.collection.blocks import Limits
from graphcoref.collection.tasks import read_chunk
from graphcoref.data import Document

SMALL, LARGE = 1_000, 10_000
ADDITIONS = 5  # of 10 articles each
WHOLE = 100  # distinct whole articles


def warm_index(folder: Path) -> graphcoref.Index:
    """An index whose model has started: counting start-up would flatter the larger run."""
    corpus.cache_clear()
    resolver = graphcoref.load()
    resolver.resolve(["Acme bought Zenith."])
    return graphcoref.Index(folder, resolver)


@contextmanager
def timed(spent: Counter[str], name: str) -> Iterator[None]:
    """Adds the enclosed CPU seconds to a figure."""
    start = time.process_time()
    yield
    spent[name] += time.process_time() - start


def grow(folder: Path, documents: list[Document], sizes: tuple[int, int]) -> dict[str, float]:
    """Fills and exports an index of each size, and adds the same ten articles to each in turn."""
    resolver, spent = warm_index(folder).resolver, Counter[str]()
    resolver.limits = Limits(exact=0)  # linking the smaller one whole would flatter the larger
    distinct = list({article(each): each for each in documents[: sizes[0]]}.values())
    with timed(spent, "reading each article once"):
        tools = resolver.linker(None, None).tools
        backend = Replaying(
            dict(zip(map(article, distinct), read_chunk(tools, distinct), strict=True))
        )
    indexes = {size: graphcoref.Index(folder / str(size), resolver) for size in sizes}
    for size, index in indexes.items():
        with timed(spent, f"{size:,}: filling"):
            index.add(documents[:size], backend=backend)
        with timed(spent, f"{size:,}: exporting"):
            index.save(index.folder / "chains.json")
    known = [each for each in documents[sizes[1] :] if article(each) in backend.readings]
    later = random.Random(0).sample(known, 10 * ADDITIONS)
    for number in range(ADDITIONS):
        for size, index in indexes.items():
            backend.linked = 0
            with timed(spent, f"{size:,}: {ADDITIONS} additions"):
                index.add(later[number::ADDITIONS], backend=backend)
            spent[f"{size:,}: mentions that those link"] += backend.linked

    each = spent["reading each article once"] / len(distinct)
    small, large = (spent[f"{n:,}: filling"] + spent[f"{n:,}: exporting"] for n in sizes)
    few, many = (spent[f"{size:,}: {ADDITIONS} additions"] for size in sizes)
    read = each * len(later)
    return {
        **spent,
        "growth in time, without reading": large / small,
        "growth in time, with reading": (large + each * sizes[1]) / (small + each * sizes[0]),
        "an addition's growth, without reading": many / few,
        "an addition's growth, with reading": (many + read) / (few + read),
        "peak_mb": peak_megabytes(),
    }


def fill_with_whole_articles(folder: Path, documents: list[Document]) -> None:
    """Resolves the first copy of the articles, and gives the others its chains."""
    graphcoref.Index(folder / "first").add(documents[:WHOLE])
    parts = [documents[first : first + WHOLE] for first in range(0, len(documents), WHOLE)]
    tile(folder / "first", folder / "whole", parts)


def run() -> dict[str, float]:
    sizes, ends = (SMALL, LARGE), openings()
    short = copies(sizes[1] // len(ends) + 2)
    short = [replace(each, text=each.text[ends[int(article(each))]]) for each in short]
    chosen = random.Random(0).sample(range(len(ends)), WHOLE)
    whole = copies(sizes[1] // WHOLE, chosen=chosen)
    with tempfile.TemporaryDirectory() as scratch:
        figures = in_fresh_process(grow, Path(scratch), short, sizes)
        in_fresh_process(fill_with_whole_articles, Path(scratch), whole)
        return figures | prefixed(
            "exporting whole articles", in_fresh_process(export, Path(scratch, "whole"))
        )
