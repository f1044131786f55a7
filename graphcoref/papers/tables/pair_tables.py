"""The thesis's Tables 4.2 and 4.3: pair models on dev."""

from graphcoref.config import Config
from graphcoref.papers.tables.pair_experiment import PairExperiment
from graphcoref.papers.tables.table import Row, Table

DEV_PAIRS = "`tanner-pairs`, dev; gold events, gold sub-topics, the best threshold on dev"
SCOPE_NAMES = ("Within documents", "Across documents")

# Name, config, and precision, recall and F1 within documents and across them.
PAIR_MODELS = (
    ("Same lemma, any", "same-lemma-any", (53.9, 48.0, 50.8), (55.6, 54.1, 54.8)),
    ("Same lemma, all", "same-lemma-all", (50.3, 46.3, 48.2), (53.1, 51.0, 52.0)),
    ("SVM", "svm", (51.2, 52.0, 51.6), (58.6, 59.1, 58.8)),
    ("FFNN", "ffnn-nc", (50.3, 59.8, 54.6), (55.3, 62.0, 58.5)),
    ("CCNN", "ccnn-nc", (51.5, 68.2, 58.7), (55.8, 71.2, 62.8)),
)
WINDOWS = {0: (58.7, 62.8), 1: (58.4, 62.1), 3: (57.9, 60.7), 5: (57.1, 60.5)}


def pair_models(experiment: PairExperiment) -> list[Table]:
    """Table 4.2."""
    rows: list[list[Row]] = [[] for _ in SCOPE_NAMES]
    for name, config, *published in PAIR_MODELS:
        seeds = experiment.cache.seeds if config == "ccnn-nc" else (0,)
        runs = [
            dev_pair_scores(experiment, experiment.cache.config(config), seed=seed)
            for seed in seeds
        ]
        for scope, own in enumerate(rows):
            own.append(Row(name, [run[scope] for run in runs], published[scope]))
    columns = ("Precision", "Recall", "F1")
    return [
        Table(f"Table 4.2: pair models, {scope.lower()}", DEV_PAIRS, columns, own)
        for scope, own in zip(SCOPE_NAMES, rows, strict=True)
    ]


def context_windows(experiment: PairExperiment) -> list[Table]:
    """Table 4.3."""
    cache = experiment.cache
    rows = [Row("Same lemma, any", [dev_f1(experiment, cache.config("same-lemma-any"))])]
    for size, published in WINDOWS.items():
        config = cache.config("ccnn-nc", f"scorer.context={size}")
        runs = [dev_f1(experiment, config, seed=seed) for seed in cache.seeds]
        rows.append(Row(f"{size} on each side", runs, published))
    return [Table("Table 4.3: the CCNN's pair F1 by context", DEV_PAIRS, SCOPE_NAMES, rows)]


def dev_pair_scores(
    experiment: PairExperiment, config: Config, *, seed: int = 0, share: float = 1.0
) -> list[list[float]]:
    """Precision, recall and F1 for each scope, after training on a share of the sub-topics."""

    def measure() -> list[list[float]]:
        pairs = experiment.score(experiment.fit(config, seed=seed, share=share), config, "dev")
        scores = [part.at_best() for part in pairs.by_scope()]
        return [[100 * s.precision, 100 * s.recall, 100 * s.f1] for s in scores]

    return experiment.cache.remember(("dev pairs", seed, share), config, measure)


def dev_f1(
    experiment: PairExperiment, config: Config, *, seed: int = 0, share: float = 1.0
) -> list[float]:
    """The F1 within documents and across them."""
    return [f1 for _, _, f1 in dev_pair_scores(experiment, config, seed=seed, share=share)]
