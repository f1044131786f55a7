"""A sentence's dependency graph, with the order in which a TreeLSTM crosses it."""

import numpy as np
from matplotlib.figure import Figure

from graphcoref.data import Document
from graphcoref.errors import InputError
from graphcoref.graphs import dgl
from graphcoref.graphs.dependency.graph import dependency_graph
from graphcoref.graphs.layers.frontiers import frontiers
from graphcoref.viz import canvas


def plot_dependencies(document: Document, sentence: int = 0, *, top_down: bool = False) -> Figure:
    """Draws a sentence of a parsed document. A node's number is the step that computes it.

    Messages run toward the root as in `treelstm`, or with `top_down` away from it.
    """
    canvas.check_type(document, Document, "one of the `documents` of a result or of graphs")
    if document.parse is None or not document.sentences:
        raise InputError(
            f"{document.id}: it has no parse. Take it from `documents` of a result or of graphs."
        )
    sentence = canvas.check_index(sentence, len(document.sentences), "sentence")
    graph = dgl.slice_batch(dependency_graph([document]), sentence)
    levels, first = frontiers(graph), document.sentence_starts[sentence]
    height = len(levels.sizes)
    depths = np.repeat(np.arange(height), levels.sizes)[levels.restore.numpy()]
    words = [canvas.short(word, 20) for word in document.words[first : first + len(depths)]]
    room = np.array([max(0.5, 0.085 * len(word) + 0.15) for word in words])  # inches
    places = np.column_stack([room.cumsum() - room / 2, -depths])

    title = f"{'Top-down' if top_down else 'Child-Sum'} TreeLSTM: nodes are numbered by step"
    figure, axes = canvas.blank(title, width=max(5.5, room.sum() + 0.3), height=0.75 * height + 1.2)
    arrow = {"arrowstyle": "<|-" if top_down else "-|>", "shrinkA": 11, "shrinkB": 11}
    for dependent, head in zip(*(ends.tolist() for ends in graph.edges()), strict=True):
        axes.annotate("", places[head], places[dependent], arrowprops=arrow | {"color": "#8b919a"})
    kinds = {
        token - first: mention.kind
        for mention in document.mentions or ()
        for token in document.tokens_between(mention.start, mention.end)
    }
    for token, (x, y) in enumerate(places):
        kind = kinds.get(token, "")
        colour, marker = canvas.COLOURS.get(kind, canvas.MUTED), canvas.MARKERS.get(kind, "o")
        axes.plot([x, x], [y, 0.45 - height], ":", color=canvas.FAINT, lw=0.8, zorder=0)
        axes.plot(
            x,
            y,
            marker,
            ms=15 if kind == "event" else 17,
            mec=colour,
            mfc=colour if kind else "white",
        )
        step = depths[token] + 1 if top_down else height - depths[token]
        canvas.write(axes, (x, y), str(step), color="white" if kind else canvas.INK, weight="bold")
        relation = document.parse.relations[first + token]
        canvas.write(
            axes,
            (x, y),
            relation,
            offset=(0, -17),
            size=7.5,
            color=canvas.MUTED,
            bbox=canvas.BACKED,
        )
        canvas.write(
            axes, (x, 0.3 - height), words[token], size=10, color=colour if kind else canvas.INK
        )
    axes.set(xlim=(0, room.sum()), ylim=(0.1 - height, 0.35))
    if kinds:
        canvas.legend(figure, canvas.kind_styles())
    return figure
