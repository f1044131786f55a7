"""What the pictures share: a figure, colours, and a safe way to write users' text."""

import io
import textwrap
from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from graphcoref.data import KINDS
from graphcoref.errors import ConfigError, InputError, suggest

INK, MUTED, FAINT = "#1d2126", "#5d6570", "#c3c6cb"
COLOURS = {"event": "#b8500f", "entity": "#175f9e"}
MARKERS = {"event": "D", "entity": "o"}
BACKED = {"facecolor": "white", "edgecolor": "none", "pad": 1, "alpha": 0.85}

Style = dict[str, Any]  # keyword arguments for matplotlib


class Picture(Figure):
    """A figure that shows itself in Jupyter, and that pyplot does not keep alive."""

    def __init__(self, *, figsize: tuple[float, float]) -> None:
        super().__init__(figsize=figsize, layout="constrained")

    def _repr_png_(self) -> bytes:
        image = io.BytesIO()
        self.savefig(image, format="png")
        return image.getvalue()


def blank(title: str, *, width: float, height: float) -> tuple[Figure, Axes]:
    """A figure of that many inches, with one plot and no axes."""
    figure = Picture(figsize=(width, height))
    axes = figure.add_subplot()
    axes.set_axis_off()
    axes.set_title(title, loc="left", size=11, weight="bold", color=INK, parse_math=False)
    return figure, axes


def write(axes: Axes, place: Any, text: str, **style: Any) -> None:
    """Writes text at an (x, y), as it is: "$2 or $3" is no formula. `offset` is in points."""
    offset = style.pop("offset", (0, 0))
    style = {"ha": "center", "va": "center", "size": 9, "color": INK, "zorder": 5, **style}
    axes.annotate(text, place, offset, textcoords="offset points", parse_math=False, **style)


def legend(figure: Figure, entries: dict[str, Style]) -> None:
    """A row under the picture, from each label's line style."""
    handles = [Line2D([], [], label=label, **style) for label, style in entries.items()]
    fitting = int(figure.get_figwidth() / (0.6 + 0.065 * max(map(len, entries))))
    figure.legend(
        handles=handles,
        loc="outside lower center",
        ncols=max(fitting, 1),
        frameon=False,
        fontsize=9,
    )


def kind_styles() -> dict[str, Style]:
    """The legend's entries for events and entities."""
    return {kind: {"marker": MARKERS[kind], "color": COLOURS[kind], "ls": ""} for kind in KINDS}


def short(text: str, width: int = 28) -> str:
    """The text on one line of at most that width."""
    line = " ".join(text.split())
    return line if len(line) <= width else f"{line[: width - 1]}…"


def wrapped(text: str, width: int = 16) -> str:
    """The text on at most two lines."""
    return textwrap.fill(text, width, max_lines=2, placeholder="…")


def check_type(given: object, wanted: type, origin: str) -> None:
    """Refuses another object than the picture draws; `origin` says where to get the right one."""
    if not isinstance(given, wanted):
        raise InputError(
            f"this picture cannot be drawn from a {type(given).__name__}. Give {origin}."
        )


def check_kind(kind: str, known: Sequence[str] = KINDS) -> None:
    """Refuses a kind that cannot be drawn."""
    if kind not in known:
        raise ConfigError(f'there is no kind "{kind}" to draw. {suggest(kind, known)}')


def check_index(index: int, count: int, noun: str) -> int:
    """The index, counted from the start."""
    if not -count <= index < count:
        raise ConfigError(f"there is no {noun} {index}. Choose one from 0 to {count - 1}.")
    return index % count
