"""Whole systems on test: the thesis's Tables 4.6 and 5.1, and CORE's two tables."""

from collections.abc import Mapping, Sequence
from typing import Any

from graphcoref.evaluation.comparison import Comparison, chains_of, score_coreference
from graphcoref.evaluation.protocols import Protocol, get_protocol
from graphcoref.evaluation.run import evaluate_task
from graphcoref.papers.scorers.mention_pairs import SCOPES
from graphcoref.papers.tables import published
from graphcoref.papers.tables.cache import ExperimentCache
from graphcoref.papers.tables.pair_experiment import PairExperiment
from graphcoref.papers.tables.pair_tables import SCOPE_NAMES
from graphcoref.papers.tables.published import System
from graphcoref.papers.tables.table import Row, Table

HEADLINES = ("ccnn-nc", "core-cce-lemma")  # these run with every seed
# For a model trained under each protocol, those that it is scored under.
SAME_INPUT = {
    "core": ("core",),
    "tanner": ("tanner", "tanner-filtered", "tanner-repeated"),
    "tanner-repeated": ("tanner-repeated",),
}
THESIS_METRICS = {"muc": "MUC", "bcub": "B³", "ceafe": "CEAF-e", "conll": "CoNLL"}
CORE_METRICS = {
    **{"muc": "MUC", "bcub": "B³", "ceafm": "CEAF-m"},
    **{"ceafe": "CEAF-e", "blanc": "BLANC", "conll": "CoNLL"},
}


def thesis_systems(experiment: PairExperiment) -> list[Table]:
    """Table 4.6."""
    cache, title = experiment.cache, "Table 4.6"
    return [
        *_both_scopes(cache, f"{title}, the full key", published.FULL_KEY, "tanner"),
        *_both_scopes(cache, f"{title}, repeated mentions", published.TABLE_4_6, "tanner-repeated"),
        _filtered(cache, title, published.FULL_KEY),
    ]


def bilstm(experiment: PairExperiment) -> list[Table]:
    """Table 5.1, without the other rows that it repeats from Table 4.6."""
    cache, title, systems = experiment.cache, "Table 5.1", published.TABLE_5_1
    return [
        *_both_scopes(cache, f"{title}, repeated mentions", systems, "tanner-repeated"),
        _filtered(cache, title, systems),
    ]


def core_across(experiment: PairExperiment) -> list[Table]:
    """CORE's main table."""
    rows = _rows(experiment.cache, published.CORE, "core across", CORE_METRICS)
    title = "CORE: F1 within and across documents"
    return [Table(title, _label("core"), list(CORE_METRICS.values()), rows)]


def core_within(experiment: PairExperiment) -> list[Table]:
    """The same chains, cut at the borders of documents."""
    rows = _rows(experiment.cache, published.CORE, "core within", CORE_METRICS)
    return [Table("CORE: F1 within documents", _label("core"), list(CORE_METRICS.values()), rows)]


def _both_scopes(
    cache: ExperimentCache, title: str, systems: Sequence[System], protocol: str
) -> list[Table]:
    return [
        Table(
            f"{title}: F1 {scope} documents",
            _label(protocol),
            list(THESIS_METRICS.values()),
            _rows(cache, systems, f"{protocol} {scope}", THESIS_METRICS),
        )
        for scope in SCOPES
    ]


def _filtered(cache: ExperimentCache, title: str, systems: Sequence[System]) -> Table:
    views = [f"tanner-filtered {scope}" for scope in SCOPES]
    rows = [
        Row(system.name, [[run[view]["conll"] for view in views] for run in _runs(cache, system)])
        for system in systems
        if system.config
    ]
    title += ", the full key: CoNLL F1 without the spurious mentions"
    return Table(title, _label("tanner-filtered"), SCOPE_NAMES, rows)


def _rows(
    cache: ExperimentCache, systems: Sequence[System], view: str, metrics: Mapping[str, str]
) -> list[Row]:
    rows = []
    for system in systems:
        runs = [[run[view][metric] for metric in metrics] for run in _runs(cache, system)]
        cited = system.within if view.endswith("within") else system.across
        rows += [Row(system.name, runs, cited)] if runs or cited else []
    return rows


def _runs(cache: ExperimentCache, system: System) -> list[dict[str, Any]]:
    if system.config is None:
        return []
    seeds = cache.seeds if system.config in HEADLINES else (0,)
    return [_test_scores(cache, system.config, seed) for seed in seeds]


def _test_scores(cache: ExperimentCache, name: str, seed: int) -> dict[str, dict[str, float]]:
    """Each F1 under each protocol that gives the model the same input, and in each scope."""
    config = cache.config(name)
    task = cache.task(config.training.protocol)

    def measure() -> dict[str, dict[str, float]]:
        # These protocols differ only after clustering, so one run serves them all.
        whole, scores = evaluate_task(cache.model(config, seed), task).comparisons["event"], {}
        for protocol in map(get_protocol, SAME_INPUT[config.training.protocol]):
            across = [_under(protocol, comparison) for comparison in whole]
            within = [part for comparison in across for part in comparison.by_document()]
            scores[f"{protocol.name} across"] = _f1s(across)
            scores[f"{protocol.name} within"] = _f1s(within)
        return scores

    return cache.remember(("test by protocol", seed, task.notes), config, measure)


def _under(protocol: Protocol, comparison: Comparison) -> Comparison:
    if protocol.repeated:
        chains = (chain for part in comparison.by_document() for chain in chains_of(part.key))
        key = {at: comparison.key[at] for chain in chains if len(chain) > 1 for at in chain}
        comparison = Comparison(key, comparison.response)
    return comparison.without_spurious() if protocol.drop_spurious else comparison


def _f1s(comparisons: Sequence[Comparison]) -> dict[str, float]:
    scores = score_coreference(comparisons, singletons=True).to_dict()
    return {name: 100 * (s if name == "conll" else s["f1"]) for name, s in scores.items()}


def _label(protocol: str) -> str:
    return f"`{protocol}`, test; {', '.join(get_protocol(protocol).conditions)}"
