"""The thesis's Tables 5.5 and 5.6: does one kind of mention help to resolve the other?"""

from collections.abc import Sequence

import numpy as np

from graphcoref.papers.scorers.alpha_mix import mix
from graphcoref.papers.tables.pair_experiment import PairExperiment
from graphcoref.papers.tables.pairs import Pairs
from graphcoref.papers.tables.published import Figures
from graphcoref.papers.tables.table import Row, Table
from graphcoref.papers.tables.tree_tables import (
    COLUMNS,
    compare,
    counted,
    f1s,
    separate_rows,
    subset_scores,
)

# Close together near 1, since s₂ can be much the larger. Of equals the first wins, mixing least.
ALPHAS = 1 - np.linspace(0, 1, 51) ** 2
MIXES = {"partners": "Ensemble + cosine", "trees": "Ensemble + TreeLSTM"}

# Same lemma, the mean of the CCNNs' F1, the ensemble, and the joint model.
TABLE_5_5 = (
    (50.00, 48.39, 60.16, 47.03),
    (62.58, 51.91, 67.95, 54.05),
    (63.41, 51.90, 69.23, 54.39),
    (64.50, 53.22, 70.17, 54.87),
)
TABLE_5_6 = (
    (None, 46.84, None, 43.95),
    (None, 48.11, None, 44.20),
    (None, 48.87, None, 44.36),
    (None, 50.40, None, 45.93),
)

Scores = dict[str, list[float]]  # for each of COLUMNS


def joint_events(experiment: PairExperiment) -> list[Table]:
    """Table 5.5."""
    title = "Table 5.5: pair F1 of events with an entity below them"
    return _tables(experiment, title, "event", "events", TABLE_5_5)


def joint_entities(experiment: PairExperiment) -> list[Table]:
    """Table 5.6."""
    title = "Table 5.6: pair F1 of entities with an event above them"
    return _tables(experiment, title, "entity", "entities", TABLE_5_6)


def _tables(
    experiment: PairExperiment, title: str, kind: str, plural: str, published: Sequence[Figures]
) -> list[Table]:
    """With dev's choices, and then with the scored set's, which is how the thesis's were made."""
    baseline = experiment.cache.config("same-lemma-any", f"kinds=[{kind}]")
    lemma = subset_scores(experiment, baseline, "partnered")
    fair, oracle = _joint_scores(experiment, kind, plural)

    def rows(scores: Scores, cited: Sequence[Figures]) -> list[Row]:
        ours = separate_rows(lemma, scores) + [(name, scores[key]) for key, name in MIXES.items()]
        return [Row(name, [f1], theirs) for (name, f1), theirs in zip(ours, cited, strict=True)]

    protocol = f"`tanner-pairs`; gold {plural}, gold sub-topics, α and thresholds"
    within, _, across, _ = fair["alpha of partners"]
    note = f"{counted(fair['pairs'])} The cosine's α is {within:.2f} within, {across:.2f} across."
    return [
        Table(title, f"{protocol} from dev", COLUMNS, rows(fair, [()] * 5), note),
        Table(
            f"{title}, oracle",
            f"{protocol} chosen on the scored set, as in the thesis: an upper bound",
            COLUMNS,
            rows(oracle, [*published, ()]),
        ),
    ]


def _joint_scores(experiment: PairExperiment, kind: str, plural: str) -> list[Scores]:
    """The figures at dev's α and thresholds, and the oracle's."""
    config = experiment.cache.config(f"joint-{plural}")
    # Only its TreeLSTM is read, so that both mixes have the same ensemble.
    trees = experiment.cache.config("joint-events-treelstm", f"kinds=[{kind}]", "scorer.members=1")

    def measure() -> list[Scores]:
        networks = [(experiment.fit(each), each) for each in (config, trees)]

        def scored(split: str) -> list[Pairs]:
            own, other = (experiment.score(*n, split, subset="partnered") for n in networks)
            return Pairs(own.columns | {"trees": other["partners"]}).by_scope()

        fair, oracle = [], []
        for dev, test in zip(scored("dev"), scored("test"), strict=True):
            fair.append(compare_mixes(dev, test))
            best = compare_mixes(test, test)
            oracle.append({name: [fair[-1][name][0], best[name][1]] for name in best})
        return [{name: w[name] + a[name] for name in w} for w, a in (fair, oracle)]

    return experiment.cache.remember(("joint", trees.model_dump()), config, measure)


def compare_mixes(dev: Pairs, scored: Pairs) -> Scores:
    """What `compare` gives, and each of MIXES with its α. All is chosen on the first set."""
    found = compare(dev, scored)
    for name in MIXES:
        trials = [_mixed(dev, name, alpha).at_best().f1 for alpha in ALPHAS]
        alpha = float(ALPHAS[np.argmax(trials)])
        found[name] = f1s(_mixed(dev, name, alpha), _mixed(scored, name, alpha))
        found[f"alpha of {name}"] = [alpha, alpha]
    return found


def _mixed(pairs: Pairs, column: str, alpha: float) -> Pairs:
    return pairs.scored_by(mix(pairs["score"], pairs[column], alpha))
