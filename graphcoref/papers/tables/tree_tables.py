"""The thesis's Tables 5.3, 5.5 and 5.6: pair F1 on the mentions that trees can help."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from graphcoref.config import Config
from graphcoref.papers.scorers.alpha_mix import mix
from graphcoref.papers.scorers.paths import Subset
from graphcoref.papers.tables.pair_experiment import PairExperiment
from graphcoref.papers.tables.pairs import Pairs
from graphcoref.papers.tables.table import Row, Table

COLUMNS = ("Within, dev", "Within, test", "Across, dev", "Across, test")
# Close together near 1, since s₂ is much the larger. Of equals the first wins, which mixes least.
ALPHAS = 1 - np.linspace(0, 1, 51) ** 2

# Same lemma, the mean of the CCNNs' F1, the ensemble, and the model with a TreeLSTM.
TABLE_5_3 = (
    (52.63, 69.93, 54.51, 57.52),
    (55.22, 70.88, 56.87, 59.01),
    (54.55, 71.34, 56.93, 58.96),
    (76.92, 58.74, 57.02, 53.36),
)
TABLE_5_5 = (
    (50.00, 48.39, 60.16, 47.03),
    (62.58, 51.91, 67.95, 54.05),
    (63.41, 51.90, 69.23, 54.39),
    (64.50, 53.22, 70.17, 54.87),
)
TABLE_5_6 = ((46.84, 43.95), (48.11, 44.20), (48.87, 44.36), (50.40, 45.93))


def roots(experiment: PairExperiment) -> list[Table]:
    """Table 5.3."""
    lemma, ccnn, tree = (
        subset_scores(experiment, experiment.cache.config(name), "roots")
        for name in ("same-lemma-any", "ccnn-roots", "treelstm-roots")
    )
    rows = _rows(lemma, ccnn, ("TreeLSTM", tree["together"]), TABLE_5_3, slice(None))
    title = "Table 5.3: pair F1 of events that are roots of their sentences"
    return [Table(title, _label("events"), COLUMNS, rows, _counted(ccnn, slice(None)))]


def joint_events(experiment: PairExperiment) -> list[Table]:
    """Table 5.5."""
    title = "Table 5.5: pair F1 of events with an entity below them"
    return [_joint(experiment, title, "event", "events", TABLE_5_5, slice(None))]


def joint_entities(experiment: PairExperiment) -> list[Table]:
    """Table 5.6, which has only the test columns."""
    title = "Table 5.6: pair F1 of entities with an event above them"
    return [_joint(experiment, title, "entity", "entities", TABLE_5_6, slice(1, None, 2))]


def subset_scores(
    experiment: PairExperiment, config: Config, subset: Subset, *, share: float = 1.0
) -> dict[str, list[float]]:
    """For each of COLUMNS: the `pairs`, the mean F1 of the `members`, and the F1 `together`.

    A joint model adds its `joint` F1, and the `alpha` of each scope. All choices are made on dev.
    """

    def measure() -> dict[str, list[float]]:
        network = experiment.fit(config, share=share)
        scored = (
            experiment.score(network, config, split, subset=subset) for split in ("dev", "test")
        )
        within, across = map(_compare, *(pairs.by_scope() for pairs in scored))
        return {name: within[name] + across[name] for name in within}

    return experiment.cache.remember(("subset", subset, share), config, measure)


def _compare(dev: Pairs, test: Pairs) -> dict[str, list[float]]:
    def f1s(*scores: np.ndarray) -> list[float]:
        both = [dev.scored_by(scores[0]), test.scored_by(scores[1])]
        return [100 * pairs.judged(both[0].best_threshold()).f1 for pairs in both]

    found = {
        "pairs": [float(len(dev)), float(len(test))],
        "members": np.mean(list(map(f1s, dev["members"].T, test["members"].T)), axis=0).tolist(),
        "together": f1s(dev["score"], test["score"]),
    }
    if "partners" in dev.columns:
        trials = [dev.scored_by(mix(dev["score"], dev["partners"], alpha)) for alpha in ALPHAS]
        alpha = float(ALPHAS[np.argmax([trial.at_best().f1 for trial in trials])])
        found["joint"] = f1s(*(mix(p["score"], p["partners"], alpha) for p in (dev, test)))
        found["alpha"] = [alpha]
    return found


def _joint(
    experiment: PairExperiment,
    title: str,
    kind: str,
    plural: str,
    published: Sequence[Any],
    shown: slice,
) -> Table:
    lemma = subset_scores(
        experiment, experiment.cache.config("same-lemma-any", f"kinds=[{kind}]"), "partnered"
    )
    joint = subset_scores(experiment, experiment.cache.config(f"joint-{plural}"), "partnered")
    rows = _rows(lemma, joint, ("Ensemble + TreeLSTM", joint["joint"]), published, shown)
    within, across = joint["alpha"]
    note = f"{_counted(joint, shown)} α is {within:.4f} within documents and {across:.4f} across."
    return Table(title, _label(plural), COLUMNS[shown], rows, note)


def _rows(
    lemma: Mapping[str, list[float]],
    ccnn: Mapping[str, list[float]],
    last: tuple[str, list[float]],
    published: Sequence[Sequence[float]],
    shown: slice,
) -> list[Row]:
    ours = [
        ("Same lemma, any", lemma["together"]),
        ("CCNN, mean of members", ccnn["members"]),
        ("Ensemble", ccnn["together"]),
        last,
    ]
    return [
        Row(name, [f1[shown]], cited) for (name, f1), cited in zip(ours, published, strict=True)
    ]


def _counted(scores: Mapping[str, list[float]], shown: slice) -> str:
    return f"Pairs, by column: {'; '.join(f'{count:,.0f}' for count in scores['pairs'][shown])}."


def _label(mentions: str) -> str:
    return f"`tanner-pairs`; gold {mentions}, gold sub-topics, thresholds from dev"
