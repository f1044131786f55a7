"""Training curves: each stage's loss by epoch, for one run or several."""

import json
import os
from collections.abc import Mapping, Sequence
from itertools import cycle
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from graphcoref.errors import ConfigError, InputError, suggest
from graphcoref.viz import canvas

COLUMNS = 3


def plot_training(*folders: str | Path, stages: str | Sequence[str] = ()) -> Figure:
    """Draws a plot for each stage (by default, all), with a line for each model's folder."""
    runs = {Path(folder).resolve(): _history(Path(folder)) for folder in folders}
    known = list(dict.fromkeys(stage for history in runs.values() for stage in history))
    stages = [stages] if isinstance(stages, str) else stages
    for stage in set(stages) - set(known):
        raise ConfigError(f'there is no stage "{stage}" to draw. {suggest(stage, known)}')
    stages = stages or known
    if not stages:
        raise InputError("there are no losses to draw. Give the folder of a model that learned.")
    columns, rows = min(len(stages), COLUMNS), -(-len(stages) // COLUMNS)
    figure = canvas.Picture(figsize=(max(6, 3.2 * columns), 2.5 * rows + 0.8))
    styles: dict[Path, canvas.Style] = {
        folder: {"color": f"C{index}", "marker": marker, "ms": 4}
        for index, (folder, marker) in enumerate(zip(runs, cycle("os^Dvx")))
    }
    for place, stage in enumerate(stages, 1):
        axes = figure.add_subplot(rows, columns, place, xlabel="epoch", ylabel="loss")
        axes.set_title(stage, loc="left", size=10, weight="bold")
        axes.spines[["top", "right"]].set_visible(False)
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
        for folder, history in runs.items():
            losses = history.get(stage, [])
            axes.plot(range(1, len(losses) + 1), losses, **styles[folder])
    if len(runs) > 1:
        common = os.path.commonpath(list(runs))
        canvas.legend(figure, {str(f.relative_to(common)): style for f, style in styles.items()})
    return figure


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
