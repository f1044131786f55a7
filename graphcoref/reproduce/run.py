"""Makes the chosen tables one after another, and saves each with its plot."""

import importlib
import importlib.util
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from graphcoref.errors import GraphcorefWarning
from graphcoref.features.vector_files import CHARACTERS, WORDS, load_vectors
from graphcoref.files import replacing, write_text
from graphcoref.reproduce.bench import Bench
from graphcoref.reproduce.catalogue import CATALOGUE
from graphcoref.reproduce.lab import Lab
from graphcoref.reproduce.tables import Table

QUICK = "A quick run, with too little training to compare with the paper."


def reproduce(names: Sequence[str], lab: Lab) -> Iterator[tuple[list[Table], list[Path]]]:
    """The tables for each name in CATALOGUE, and the files that now hold them."""
    _require({need for name in names for need in CATALOGUE[name].needs}, lab)
    bench = Bench(lab)
    for name in names:
        module, function = CATALOGUE[name].maker.split(".")
        tables = getattr(importlib.import_module(f"{__package__}.{module}"), function)(bench)
        stem = name
        if lab.quick and CATALOGUE[name].needs:
            tables = [replace(table, note=f"{table.note} {QUICK}".strip()) for table in tables]
            stem += "-quick"
        text = lab.folder / f"{stem}.md"
        write_text(text, "\n".join(table.markdown() for table in tables))
        yield tables, [text, *_plot(tables, lab.folder / f"{stem}.png")]


def _require(needs: set[str], lab: Lab) -> None:
    """Finds a missing file now, and not after minutes of training."""
    for need, name in (("words", WORDS), ("characters", CHARACTERS)):
        if need in needs:
            load_vectors(lab.vectors.get(name, name), like=name)
    if "yang2015" in needs:
        lab.task("tanner")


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
