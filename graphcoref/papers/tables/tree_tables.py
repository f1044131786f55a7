"""The thesis's Table 5.3: pair F1 on the mentions that trees can help."""

from collections.abc import Mapping, Sequence

import numpy as np

from graphcoref.config import Config
from graphcoref.papers.scorers.paths import Subset
from graphcoref.papers.tables.pair_experiment import PairExperiment
from graphcoref.papers.tables.pairs import Pairs
from graphcoref.papers.tables.table import Row, Table

COLUMNS = ("Within, dev", "Within, test", "Across, dev", "Across, test")

# Same lemma, the mean of the CCNNs' F1, the ensemble, and the TreeLSTM.
TABLE_5_3 = (
    (52.63, 69.93, 54.51, 57.52),
    (55.22, 70.88, 56.87, 59.01),
    (54.55, 71.34, 56.93, 58.96),
    (76.92, 58.74, 57.02, 53.36),
)


def roots(experiment: PairExperiment) -> list[Table]:
    """Table 5.3."""
    lemma, ccnn, tree = (
        subset_scores(experiment, experiment.cache.config(name), "roots")
        for name in ("same-lemma-any", "ccnn-roots", "treelstm-roots")
    )
    ours = [*separate_rows(lemma, ccnn), ("TreeLSTM", tree["together"])]
    rows = [Row(name, [f1], cited) for (name, f1), cited in zip(ours, TABLE_5_3, strict=True)]
    title = "Table 5.3: pair F1 of events that are roots of their sentences"
    protocol = "`tanner-pairs`; gold events, gold sub-topics, thresholds from dev"
    return [Table(title, protocol, COLUMNS, rows, counted(ccnn["pairs"]))]


def subset_scores(
    experiment: PairExperiment, config: Config, subset: Subset, *, share: float = 1.0
) -> dict[str, list[float]]:
    """For each of COLUMNS: the `pairs`, the mean F1 of the `members`, and the F1 `together`."""

    def measure() -> dict[str, list[float]]:
        network = experiment.fit(config, share=share)
        scored = (
            experiment.score(network, config, split, subset=subset) for split in ("dev", "test")
        )
        within, across = map(compare, *(pairs.by_scope() for pairs in scored))
        return {name: within[name] + across[name] for name in within}

    return experiment.cache.remember(("subset", subset, share), config, measure)


def compare(dev: Pairs, scored: Pairs) -> dict[str, list[float]]:
    """The `pairs`, `members` and `together` of both sets, at the first one's best thresholds."""
    members = zip(dev["members"].T, scored["members"].T, strict=True)
    each = [f1s(dev.scored_by(one), scored.scored_by(other)) for one, other in members]
    return {
        "pairs": [float(len(dev)), float(len(scored))],
        "members": np.mean(each, axis=0).tolist(),
        "together": f1s(dev, scored),
    }


def f1s(dev: Pairs, scored: Pairs) -> list[float]:
    """The F1 of both sets at the first one's best threshold."""
    threshold = dev.best_threshold()
    return [100 * pairs.judged(threshold).f1 for pairs in (dev, scored)]


def separate_rows(
    lemma: Mapping[str, list[float]], ccnn: Mapping[str, list[float]]
) -> list[tuple[str, list[float]]]:
    """The names and figures of the rows that each of these tables starts with."""
    return [
        ("Same lemma, any", lemma["together"]),
        ("CCNN, mean of members", ccnn["members"]),
        ("Ensemble", ccnn["together"]),
    ]


def counted(pairs: Sequence[float]) -> str:
    """A note of how many pairs each column has."""
    return f"Pairs, by column: {'; '.join(f'{count:,.0f}' for count in pairs)}."
