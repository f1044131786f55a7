"""Gold chains against predicted ones, as bands of the mentions that they share."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure

from graphcoref.evaluation import Evaluation
from graphcoref.viz import canvas


class Side(NamedTuple):
    """A bar of the picture: one chain, or a remainder, which has a name and no chain."""

    chain: str | None
    name: str


Bands = Counter[tuple[Side, Side]]


def plot_chains(evaluation: Evaluation, *, kind: str = "event", chains: int = 8) -> Figure:
    """Draws the largest gold `chains` on the left, and where their mentions went on the right.

    A band is plain between two chains that are each other's best match, and hatched otherwise.
    """
    canvas.check_type(evaluation, Evaluation, "what `graphcoref.evaluation.evaluate` returns")
    canvas.check_kind(kind, list(evaluation.comparisons))
    bands = _bands(evaluation, kind, chains)
    sizes: list[Counter[Side]] = [Counter(), Counter()]
    best: list[dict[Side, Side]] = [{}, {}]
    for pair, count in sorted(bands.most_common(), key=lambda band: not band[0][1].chain):
        for side in (0, 1):
            sizes[side][pair[side]] += count
            best[side].setdefault(pair[side], pair[1 - side])
    left = sorted(sizes[0], key=lambda bar: (bar.chain is None, -sizes[0][bar]))
    right = sorted(sizes[1], key=lambda bar: (bar.chain is None, left.index(best[1][bar])))

    rows = max(len(left), len(right))
    title = f"Gold {kind} chains (left) and predicted ones (right)"
    figure, axes = canvas.blank(title, width=9, height=0.36 * rows + 1.6)
    gap = 0.9 * bands.total() / max(rows, 1)
    tops: list[dict[Side, float]] = [{}, {}]
    for x, bars in enumerate((left, right)):
        y = gap * (rows - len(bars)) / 2
        for bar in bars:
            tops[x][bar], size = y, sizes[x][bar]
            colour = canvas.INK if bar.chain else canvas.MUTED
            axes.plot([x, x], [y, y + size], color=colour, lw=4, solid_capstyle="butt")
            beside = {"ha": "left" if x else "right", "offset": (7 if x else -7, 0)}
            canvas.write(axes, (x, y + size / 2), f"{bar.name} ({size})", color=colour, **beside)
            y += size + gap

    along = np.linspace(0, 1, 40)
    eased = along**2 * (3 - 2 * along)
    for gold, found in sorted(bands, key=lambda p: (left.index(p[0]), right.index(p[1]))):
        count, upper = bands[gold, found], tops[0][gold] + eased * (tops[1][found] - tops[0][gold])
        agree = gold.chain and found.chain and (best[0][gold], best[1][found]) == (found, gold)
        look: canvas.Style = {
            "color": canvas.COLOURS["entity" if agree else "event"],
            "alpha": 0.35,
            "lw": 0,
        }
        axes.fill_between(along, upper, upper + count, hatch="" if agree else "////", **look)
        tops[0][gold] += count
        tops[1][found] += count
    axes.set_xlim(-0.85, 1.85)
    axes.invert_yaxis()
    note = f"Hatched bands are errors. {evaluation.label}"
    figure.supxlabel(note, size=8, color=canvas.MUTED, parse_math=False, wrap=True)
    return figure


def _bands(evaluation: Evaluation, kind: str, chains: int) -> Bands:
    texts = {item.document.id: item.document.text for item in evaluation.gold}
    compared = evaluation.comparisons[kind]
    # Groups are resolved alone, so one gold label in two of them is two chains.
    key = {p: f"{i} {chain}" for i, each in enumerate(compared) for p, chain in each.key.items()}
    response = {place: chain for each in compared for place, chain in each.response.items()}

    def bars(labels: dict) -> dict[str, Side]:
        wordings: dict[str, Counter[str]] = {}
        for (document, start, end), chain in labels.items():
            wordings.setdefault(chain, Counter())[texts[document][start:end]] += 1
        return {
            chain: Side(chain, canvas.short(", ".join(w for w, _ in used.most_common(3)), 30))
            for chain, used in wordings.items()
        }

    gold, found, sizes = bars(key), bars(response), Counter(response.values())
    shown = dict(Counter(key.values()).most_common(chains))
    reached = {response.get(place) for place in key if key[place] in shown}
    bands: Bands = Counter()
    for place in {**key, **response}:
        one, other = key.get(place, ""), response.get(place, "")
        if one in shown or other in reached:
            rest = Side(None, "other gold chains" if one else "not in the key")
            alone = Side(None, "left alone" if other else "not detected")
            linked = other and (sizes[other] > 1 or shown.get(one) == 1)
            bands[gold[one] if one in shown else rest, found[other] if linked else alone] += 1
    return bands
