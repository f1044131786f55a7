"""The thesis's figures that need training. It prints no numbers for them, so none are cited."""

import json
from collections.abc import Sequence
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

from graphcoref.config import Config
from graphcoref.papers.features.vector_files import CHARACTERS, WORDS
from graphcoref.papers.tables.pair_experiment import PairExperiment
from graphcoref.papers.tables.pair_tables import DEV_PAIRS, SCOPE_NAMES, dev_f1
from graphcoref.papers.tables.table import Row, Table
from graphcoref.papers.tables.tree_tables import subset_scores

LEMMA = {"name": "lemma", "vectors": WORDS}
FEATURES = (
    {"name": "word", "vectors": WORDS},
    LEMMA,
    {"name": "characters", "vectors": CHARACTERS},
    {"name": "pos"},
    {"name": "dependency", "vectors": WORDS},
)
SHARES = (0.1, 0.25, 0.5, 1.0)
DEPTHS = ("1", "2", "3", "4", "5+")
TEST_PAIRS = "`tanner-pairs`, test; gold events, gold sub-topics, thresholds from dev"


def ablation(experiment: PairExperiment) -> list[Table]:
    """Figure 4.2, for each feature alone, each beside the lemma, and all together."""
    beside_lemma = [pair for pair in combinations(FEATURES, 2) if LEMMA in pair]
    choices = [*combinations(FEATURES, 1), *beside_lemma, FEATURES]
    named = {" + ".join(feature["name"] for feature in chosen): chosen for chosen in choices}
    named["lemma + random characters"] = (LEMMA, {"name": "characters"})
    rows = []
    for name, chosen in named.items():
        config = experiment.cache.config("ccnn-nc", f"encoder.features={json.dumps(chosen)}")
        rows.append(Row(name, [dev_f1(experiment, config)]))
    rows.sort(key=lambda row: -row.runs[0][1])

    def draw(figure: Any) -> None:
        axes = figure.subplots()
        for scope, (label, marker) in enumerate(zip(SCOPE_NAMES, "so", strict=True)):
            axes.plot([r.runs[0][scope] for r in rows], [r.name for r in rows], marker, label=label)
        axes.set(title="The CCNN's features", xlabel="Pair F1 on dev", ylim=(len(rows), -1))
        axes.grid(alpha=0.3)
        axes.legend()

    title = "Figure 4.2: the CCNN's pair F1 by features"
    return [Table(title, DEV_PAIRS, SCOPE_NAMES, rows, draw=draw)]


def training_size(experiment: PairExperiment) -> list[Table]:
    """Figures 4.3 and 5.5."""
    ccnn, tree = experiment.cache.config("ccnn-nc"), experiment.cache.config("treelstm-roots")
    on_dev = [dev_f1(experiment, ccnn, share=share) for share in SHARES]
    on_test = [subset_scores(experiment, tree, "roots", share=s)["together"][1::2] for s in SHARES]
    return [
        _curve("Figure 4.3", "the CCNN on dev", DEV_PAIRS, on_dev),
        _curve("Figure 5.5", "the TreeLSTM on test roots", TEST_PAIRS, on_test),
    ]


def _curve(number: str, subject: str, protocol: str, f1s: Sequence[Sequence[float]]) -> Table:
    def draw(figure: Any) -> None:
        axes = figure.subplots()
        axes.plot(100 * np.array(SHARES), f1s, "o-", label=SCOPE_NAMES)
        axes.set(xlabel="Training sub-topics used (%)", ylabel="Pair F1")
        axes.set_title(subject[0].upper() + subject[1:])
        axes.legend()

    rows = [Row(f"{s:.0%} of the sub-topics", [f1]) for s, f1 in zip(SHARES, f1s, strict=True)]
    return Table(f"{number}: pair F1 of {subject}", protocol, SCOPE_NAMES, rows, draw=draw)


def depth(experiment: PairExperiment) -> list[Table]:
    """Figure 5.6, for both ways to train the TreeLSTM."""
    tables = []
    for trees in ("roots", "subtrees"):
        config = experiment.cache.config(f"treelstm-{trees}")
        grid = experiment.cache.remember("depth", config, partial(_by_depth, experiment, config))
        rows = [Row(f"Depth {name}", [f1s]) for name, f1s in zip(DEPTHS, grid, strict=True)]
        title = f"Figure 5.6: pair F1 across documents by the events' depths, trained on {trees}"
        tables.append(Table(title, TEST_PAIRS, DEPTHS, rows, draw=partial(_heatmap, grid, trees)))
    return tables


def _by_depth(experiment: PairExperiment, config: Config) -> list[list[float]]:
    network = experiment.fit(config)
    dev, test = (
        experiment.score(network, config, split).by_scope()[1] for split in ("dev", "test")
    )
    threshold, levels = dev.best_threshold(), range(1, len(DEPTHS) + 1)
    depths = np.sort(test["depths"].clip(max=len(DEPTHS)), axis=1)
    cells = [[test.where((depths == sorted([a, b])).all(axis=1)) for a in levels] for b in levels]
    return [[100 * cell.judged(threshold).f1 for cell in row] for row in cells]


def _heatmap(grid: list[list[float]], trees: str, figure: Any) -> None:
    axes = figure.subplots()
    axes.imshow(grid, cmap="Blues", vmin=0, vmax=100)
    for (row, column), f1 in np.ndenumerate(grid):
        axes.text(column, row, f"{f1:.0f}", ha="center", va="center", c="w" if f1 > 60 else "k")
    axes.set_xticks(range(len(DEPTHS)), DEPTHS)
    axes.set_yticks(range(len(DEPTHS)), DEPTHS)
    axes.set(xlabel="Depth of one event", ylabel="Depth of the other")
    axes.set_title(f"Pair F1, TreeLSTM trained on {trees}")
