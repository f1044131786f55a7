"""The bipartite candidate graph: a few mentions, and the scores of their candidates."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from graphcoref.collection.resolver import Graphs
from graphcoref.errors import InputError, suggest
from graphcoref.graphs.candidate.graph import pairs_of
from graphcoref.viz import canvas

DEFAULT_MENTIONS = 4


def plot_candidates(
    graphs: Graphs,
    mentions: str | int | Sequence[str | int] = (),
    *,
    kind: str = "event",
    top: int = 5,
    across: bool | None = None,
) -> Figure:
    """Draws mentions on the left, each with its `top` best candidates on the right.

    A mention is given by its number or its text. By default, there is one from each of the
    largest chains of `kind`. `across` keeps the pairs across articles, or if false the others.
    """
    canvas.check_type(graphs, Graphs, "what `resolver.graphs(documents)` returns")
    canvas.check_kind(kind)
    mentions = [mentions] if isinstance(mentions, str | int) else mentions
    items = [(d, span) for d in graphs.documents for span in d.mentions or ()]
    texts = [document.text[span.start : span.end] for document, span in items]
    left = list(dict.fromkeys(_find(mention, texts) for mention in mentions))
    if not left:
        final = graphs.steps[-1].graph
        firsts = np.unique(final.labels, return_index=True)[1][
            (-final.sizes).argsort(kind="stable")
        ]
        left = [row for row in firsts.tolist() if items[row][1].kind == kind][:DEFAULT_MENTIONS]

    # The graph holds a pair once, so a mention's candidates are at both ends of its edges.
    pairs, scores = pairs_of(graphs.candidates), graphs.candidates.edata["score"].numpy()
    if across is not None:
        owners = np.array([document.id for document, _ in items])
        kept = np.not_equal(*owners[pairs].T) == across
        pairs, scores = pairs[kept], scores[kept]
    edges = [
        (row, int(pairs[edge].sum()) - row, float(scores[edge]))
        for row in left
        for edge in sorted(np.flatnonzero((pairs == row).any(axis=1)), key=lambda e: -scores[e])[
            :top
        ]
    ]
    right = list(dict.fromkeys(candidate for _, candidate, _ in edges))
    rows = max(len(left), len(right), 0.6 * len(edges), 1)
    drawn = len({frozenset(edge[:2]) for edge in edges})
    where = {None: "", False: " within articles", True: " across articles"}[across]
    title = f"Candidate graph: {drawn} of its {len(pairs):,} edges{where}, with their scores"
    figure, axes = canvas.blank(title, width=8.5, height=0.34 * rows + 0.9)
    heights = [{row: (i + 0.5) / len(side) for i, row in enumerate(side)} for side in (left, right)]
    taken: list[tuple[float, float]] = []
    for row, candidate, score in edges:
        start, end = heights[0][row], heights[1][candidate]
        colour = canvas.COLOURS[items[row][1].kind] if score >= 0.5 else canvas.FAINT
        axes.plot(
            [0, 1], [start, end], "-" if score >= 0.5 else "--", c=colour, lw=0.7 + 1.8 * score
        )
        # A score goes to the first place along its edge that no other has taken.
        spots = [(x, start + x * (end - start)) for x in (0.85, 0.7, 0.55, 0.4)]
        free = (s for s in spots if all(s[0] != x or abs(s[1] - y) > 0.5 / rows for x, y in taken))
        taken.append(next(free, spots[0]))
        canvas.write(axes, taken[-1], f"{score:.2f}", size=8, bbox=canvas.BACKED)
    for x, side in enumerate(heights):
        style = {"ha": "left" if x else "right"}
        for row, y in side.items():
            (document, span), shift = items[row], 10 if x else -10
            axes.plot(x, y, canvas.MARKERS[span.kind], color=canvas.COLOURS[span.kind])
            canvas.write(axes, (x, y), canvas.short(texts[row]), offset=(shift, 4), **style)
            source = canvas.short(document.id)
            canvas.write(
                axes, (x, y), source, offset=(shift, -6), size=7, color=canvas.MUTED, **style
            )
    axes.set(xlim=(-0.55, 1.55), ylim=(1, 0))
    return figure


def _find(mention: str | int, texts: list[str]) -> int:
    if not isinstance(mention, str):
        return canvas.check_index(mention, len(texts), "mention")
    if mention not in texts:
        raise InputError(f'no mention reads "{mention}". {suggest(mention, set(texts))}')
    return texts.index(mention)
