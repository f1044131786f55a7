"""The cluster graph at one step of contraction."""

from collections import Counter

import networkx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from graphcoref.collection.resolver import Graphs
from graphcoref.data import KINDS, ROLES
from graphcoref.graphs.cluster.clusterers import Step
from graphcoref.graphs.cluster.graph import ClusterGraph
from graphcoref.viz import canvas

STYLES: dict[str, canvas.Style] = {
    "argument": {"color": canvas.FAINT, "lw": 1.2},
    "may corefer": {"color": canvas.MUTED, "lw": 1, "ls": ":"},
    "contracted next": {"color": canvas.INK, "lw": 2.5},
}
# With more edges of one sort than this, their labels would hide the picture.
MOST_LABELS = 20


def plot_clusters(
    graphs: Graphs, step: int = -1, *, events: int = 3, lowest: float = 0.5
) -> Figure:
    """Draws one step, for the mentions that end in the largest `events` and their participants.

    Mentions keep their places from step to step. Coreference edges below `lowest` are left out.
    """
    canvas.check_type(graphs, Graphs, "what `resolver.graphs(documents)` returns")
    step = canvas.check_index(step, len(graphs.steps), "step")
    state, graph = graphs.steps[step], graphs.steps[step].graph
    texts = [d.text[span.start : span.end] for d in graphs.documents for span in d.mentions or ()]
    homes = _mention_places(graphs.steps[-1].graph, events)
    members: dict[int, list[int]] = {}
    for row in homes:
        members.setdefault(int(graph.labels[row]), []).append(row)
    places = {
        cluster: np.mean([homes[r] for r in rows], axis=0) for cluster, rows in members.items()
    }

    title = (
        f"Cluster graph at step {step} of {len(graphs.steps) - 1}{_pass_of(graphs, step)}: "
        f"{len(places)} of its {len(graph):,} clusters"
    )
    figure, axes = canvas.blank(title, width=10, height=6.5)
    _draw_edges(axes, state, places, lowest)
    for cluster, rows in members.items():
        kind, size = KINDS[graph.kinds[cluster]], 4 + 3 * min(len(rows), 30) ** 0.5
        axes.plot(*places[cluster], canvas.MARKERS[kind], color=canvas.COLOURS[kind], ms=size)
        name = canvas.wrapped(Counter(texts[row] for row in rows).most_common(1)[0][0])
        label = name if len(rows) == 1 else f"{name} ×{len(rows)}"
        below = {"offset": (0, -0.7 * size - 2), "va": "top", "bbox": canvas.BACKED}
        canvas.write(axes, places[cluster], label, size=8 if len(rows) == 1 else 9, **below)
    axes.update_datalim(np.reshape(list(homes.values()), (-1, 2)))
    axes.margins(0.07)
    canvas.legend(figure, canvas.kind_styles() | STYLES)
    return figure


def _pass_of(graphs: Graphs, step: int) -> str:
    # Each pass ends with a step that contracts nothing.
    first_end = next(at for at, each in enumerate(graphs.steps) if not len(each.contracted))
    if first_end == len(graphs.steps) - 1:
        return ""
    return ", within articles" if step <= first_end else ", across articles"


def _mention_places(final: ClusterGraph, events: int) -> dict[int, np.ndarray]:
    """Lays out the final clusters, and puts the mentions of each on a ring around it."""
    largest = (-final.sizes).argsort(kind="stable")
    chosen = largest[final.kinds[largest] == KINDS.index("event")][:events]
    chosen = chosen if len(chosen) else largest[:events]
    network = networkx.Graph()
    network.add_nodes_from(chosen.tolist())
    network.add_edges_from(final.arguments[np.isin(final.arguments[:, 0], chosen), :2].tolist())
    # Unconnected parts keep a modest distance, so that none is squeezed into a corner.
    hops = dict(networkx.shortest_path_length(network))
    rooms = {cluster: 1 + final.sizes[cluster] ** 0.5 for cluster in network}
    distances = {
        one: {
            other: min(hops[one].get(other, 3), 3) ** 0.6 * (rooms[one] + rooms[other])
            for other in network
        }
        for one in network
    }
    centres = networkx.kamada_kawai_layout(network, distances)
    gaps = [
        np.linalg.norm(centres[one] - centres[other]) / (rooms[one] + rooms[other])
        for one, other in networkx.complete_graph(network).edges
    ]
    places: dict[int, np.ndarray] = {}
    for cluster, centre in centres.items():
        rows = np.flatnonzero(final.labels == cluster)
        turns = 2 * np.pi * np.arange(len(rows)) / len(rows) + 0.4
        radius = min(gaps, default=1.0) * (rooms[cluster] - 1) * 0.85 * (len(rows) > 1)
        ring = centre + radius * np.column_stack([np.cos(turns), np.sin(turns)])
        places |= dict(zip(rows.tolist(), ring, strict=True))
    return places


def _draw_edges(axes: Axes, state: Step, places: dict[int, np.ndarray], lowest: float) -> None:
    edges: dict[str, dict[tuple[int, int], str]] = {sort: {} for sort in STYLES}
    for (event, entity, role), _ in Counter(map(tuple, state.graph.arguments)).most_common():
        edges["argument"].setdefault((event, entity), ROLES[role])
    contracted = set(state.contracted.tolist())
    for edge in sorted(contracted | set(np.flatnonzero(state.scores >= lowest))):
        sort = "contracted next" if edge in contracted else "may corefer"
        edges[sort][tuple(state.graph.edges.pairs[edge])] = f"{state.scores[edge]:.2f}"
    for sort, labels in edges.items():
        shown = {pair: label for pair, label in labels.items() if places.keys() >= set(pair)}
        for pair, label in shown.items():
            ends = np.array([places[cluster] for cluster in pair])
            axes.plot(*ends.T, zorder=1, **STYLES[sort])
            if len(shown) <= MOST_LABELS:
                style = {"size": 7, "color": canvas.MUTED, "bbox": canvas.BACKED, "zorder": 1.5}
                canvas.write(axes, ends.mean(axis=0), label, **style)
