"""Training curves: each stage's loss and dev scores by epoch, for one run or several."""

import json
import os
from collections.abc import Mapping, Sequence
from itertools import cycle
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from graphcoref.errors import ConfigError, InputError, suggest
from graphcoref.viz import canvas

COLUMNS = 3
DEV = ": dev "  # in a history, between a stage and the name of a score


def plot_training(*folders: str | Path, stages: str | Sequence[str] = ()) -> Figure:
    """Draws each stage's loss and dev scores (by default, all), with a line for each folder."""
    runs = {Path(folder).resolve(): _history(Path(folder)) for folder in folders}
    known: dict[str, list[str]] = {}
    for name in dict.fromkeys(name for history in runs.values() for name in history):
        known.setdefault(name.partition(DEV)[0], []).append(name)
    stages = [stages] if isinstance(stages, str) else stages
    for stage in set(stages) - set(known):
        raise ConfigError(f'there is no stage "{stage}" to draw. {suggest(stage, known)}')
    if not known:
        raise InputError("there are no losses to draw. Give the folder of a model that learned.")
    # A stage with scores has a row to itself, and those with a loss alone share theirs.
    chosen = [known[stage] for stage in stages or known]
    alone = [names[0] for names in chosen if len(names) == 1]
    rows = [names for names in chosen if len(names) > 1]
    rows += [alone[first : first + COLUMNS] for first in range(0, len(alone), COLUMNS)]
    columns = max(map(len, rows))
    figure = canvas.Picture(figsize=(max(6, 3.2 * columns), 2.3 * len(rows) + 0.8))
    styles: dict[Path, canvas.Style] = {
        folder: {"color": f"C{index}", "marker": marker, "ms": 4}
        for index, (folder, marker) in enumerate(zip(runs, cycle("os^Dvx")))
    }
    for row, names in enumerate(rows):
        for place, name in enumerate(names, row * columns + 1):
            axes = figure.add_subplot(len(rows), columns, place, xlabel="epoch")
            _draw(axes, name, [(history.get(name, []), styles[f]) for f, history in runs.items()])
    if len(runs) > 1:
        common = os.path.commonpath(list(runs))
        canvas.legend(figure, {str(f.relative_to(common)): style for f, style in styles.items()})
    return figure


def _draw(axes: Axes, name: str, lines: Sequence[tuple[Sequence[float], canvas.Style]]) -> None:
    stage, _, score = name.partition(DEV)
    axes.set_title(f"{stage}, on dev" if score else stage, loc="left", size=10, weight="bold")
    axes.set_ylabel(score or "loss")
    axes.spines[["top", "right"]].set_visible(False)
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
    for values, style in lines:
        shown = [100 * value for value in values] if score else values
        axes.plot(range(1, len(values) + 1), shown, **style)


def _history(folder: Path) -> Mapping[str, Sequence[float]]:
    path = folder / "history.json"
    try:
        return {
            stage: list(map(float, row)) for stage, row in json.loads(path.read_bytes()).items()
        }
    except (OSError, ValueError, TypeError, AttributeError):
        raise InputError(
            f"{path}: no training history here. Give a folder that `graphcoref train` wrote."
        ) from None
