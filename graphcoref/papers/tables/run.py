"""Makes the chosen tables one after another, and saves each with its plot."""

import importlib
import importlib.util
import shutil
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from graphcoref.errors import GraphcorefWarning
from graphcoref.files import replacing, write_text
from graphcoref.papers.features.vector_files import CHARACTERS, WORDS, load_vectors
from graphcoref.papers.tables.cache import ExperimentCache
from graphcoref.papers.tables.catalogue import CATALOGUE
from graphcoref.papers.tables.pair_experiment import PairExperiment
from graphcoref.papers.tables.table import Table

QUICK = "A quick run, with too little training to compare with the paper."
PAGE = "papers-tables"
PREFACE = """# The papers' tables

`graphcoref reproduce` wrote this page. A cell reads: ours (published, difference). A figure with ±
is the mean and standard deviation over seeds 0, 1 and 2; any other is from seed 0. Each table's
protocol says where its thresholds come from.
"""


def reproduce(
    names: Sequence[str], cache: ExperimentCache
) -> Iterator[tuple[list[Table], list[Path]]]:
    """The tables for each name in CATALOGUE, and the files that now hold them.

    A run of the whole catalogue ends by gathering everything in one page.
    """
    _require({need for name in names for need in CATALOGUE[name].needs}, cache)
    experiment, sections = PairExperiment(cache), {}
    for name in names:
        module, function = CATALOGUE[name].maker.split(".")
        tables = getattr(importlib.import_module(f"{__package__}.{module}"), function)(experiment)
        stem = name
        if cache.quick and CATALOGUE[name].needs:
            tables = [replace(table, note=f"{table.note} {QUICK}".strip()) for table in tables]
            stem += "-quick"
        markdown = "\n".join(table.markdown() for table in tables)
        write_text(text := cache.folder / f"{stem}.md", markdown)
        plots = _plot(tables, cache.folder / f"{stem}.png")
        sections[name] = _section(name, markdown, plots)
        page = [_write_page(sections, cache)] if sections.keys() == CATALOGUE.keys() else []
        yield tables, [text, *plots, *page]


def _section(name: str, markdown: str, plots: Sequence[Path]) -> str:
    summary = CATALOGUE[name].summary.removeprefix("plot: ")
    pictures = (f"![{summary}](images/papers-{plot.name})\n" for plot in plots)
    return "\n".join([f"## {summary[0].upper()}{summary[1:]}\n", markdown, *pictures])


def _write_page(sections: Mapping[str, str], cache: ExperimentCache) -> Path:
    """Writes the page, with its pictures in `images`, as the manual keeps them."""
    for plot in cache.folder.glob("*.png"):
        with replacing(cache.folder / "images" / f"papers-{plot.name}") as scratch:
            shutil.copyfile(plot, scratch)
    path = cache.folder / f"{PAGE}{'-quick' * cache.quick}.md"
    write_text(path, "\n".join([PREFACE, *(sections[name] for name in CATALOGUE)]))
    return path


def _require(needs: set[str], cache: ExperimentCache) -> None:
    """Finds a missing file now, and not after minutes of training."""
    for need, name in (("words", WORDS), ("characters", CHARACTERS)):
        if need in needs:
            load_vectors(cache.vectors.get(name, name), like=name)
    if "yang2015" in needs:
        cache.task("tanner")


def _plot(tables: Sequence[Table], path: Path) -> list[Path]:
    """Draws the tables that have plots side by side, and returns the file if there is one."""
    painters = [table.draw for table in tables if table.draw]
    if not painters:
        return []
    if importlib.util.find_spec("matplotlib") is None:
        message = f"{path} is not drawn. Plots need Matplotlib: pip install matplotlib"
        warnings.warn(message, GraphcorefWarning, stacklevel=2)
        return []
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 3.8), layout="constrained")
    panels = figure.subfigures(1, len(painters), squeeze=False)[0]
    for draw, panel in zip(painters, panels, strict=True):
        draw(panel)
    with replacing(path) as scratch:
        figure.savefig(scratch, format="png", dpi=100)
    return [path]
