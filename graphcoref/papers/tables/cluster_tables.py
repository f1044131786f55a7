"""Whole systems on test: the thesis's Tables 4.6 and 5.1, and CORE's two tables."""

from collections.abc import Mapping, Sequence
from typing import Any

from graphcoref.evaluation.comparison import Comparison, score_coreference
from graphcoref.evaluation.protocols import get_protocol
from graphcoref.evaluation.run import evaluate_task
from graphcoref.papers.tables import published
from graphcoref.papers.tables.cache import ExperimentCache
from graphcoref.papers.tables.pair_experiment import PairExperiment
from graphcoref.papers.tables.published import System
from graphcoref.papers.tables.table import Row, Table

HEADLINES = ("ccnn-nc", "core-cce-lemma")  # these run with every seed
THESIS_METRICS = {"muc": "MUC", "bcub": "B³", "ceafe": "CEAF-e", "conll": "CoNLL"}
CORE_METRICS = {
    **{"muc": "MUC", "bcub": "B³", "ceafm": "CEAF-m"},
    **{"ceafe": "CEAF-e", "blanc": "BLANC", "conll": "CoNLL"},
}


def thesis_systems(experiment: PairExperiment) -> list[Table]:
    """Table 4.6."""
    return _thesis_tables(experiment.cache, "Table 4.6", published.TABLE_4_6)


def bilstm(experiment: PairExperiment) -> list[Table]:
    """Table 5.1, without the other rows that it repeats from Table 4.6."""
    return _thesis_tables(experiment.cache, "Table 5.1", published.TABLE_5_1)


def core_across(experiment: PairExperiment) -> list[Table]:
    """CORE's main table."""
    rows = _rows(experiment.cache, published.CORE, "all across", CORE_METRICS)
    title = "CORE: F1 within and across documents"
    return [Table(title, _label("core"), list(CORE_METRICS.values()), rows)]


def core_within(experiment: PairExperiment) -> list[Table]:
    """The same chains, cut at the borders of documents."""
    rows = _rows(experiment.cache, published.CORE, "all within", CORE_METRICS)
    return [Table("CORE: F1 within documents", _label("core"), list(CORE_METRICS.values()), rows)]


def _thesis_tables(cache: ExperimentCache, title: str, systems: Sequence[System]) -> list[Table]:
    tables = [
        Table(
            f"{title}: F1 {scope} documents",
            _label("tanner-filtered"),
            list(THESIS_METRICS.values()),
            _rows(cache, systems, f"filtered {scope}", THESIS_METRICS),
        )
        for scope in ("within", "across")
    ]
    unfiltered = [
        Row(s.name, [[r["all within"]["conll"], r["all across"]["conll"]] for r in _runs(cache, s)])
        for s in systems
        if s.config
    ]
    title += ": CoNLL F1 with all the predicted mentions"
    columns = ("Within documents", "Across documents")
    return [*tables, Table(title, _label("tanner"), columns, unfiltered)]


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
    """Each F1 for "all" mentions and the "filtered" ones, "within" and "across" documents."""
    config = cache.config(name)
    task = cache.task(config.training.protocol)

    def measure() -> dict[str, dict[str, float]]:
        # The filter is applied after clustering, so one run serves both protocols.
        everything = evaluate_task(cache.model(config, seed), task).comparisons["event"]
        filtered = [comparison.without_spurious() for comparison in everything]
        scores = {}
        for view, whole in (("all", everything), ("filtered", filtered)):
            scores[f"{view} across"] = _f1s(whole)
            scores[f"{view} within"] = _f1s([part for c in whole for part in c.by_document()])
        return scores

    return cache.remember(("test", seed, task.notes), config, measure)


def _f1s(comparisons: Sequence[Comparison]) -> dict[str, float]:
    scores = score_coreference(comparisons, singletons=True).to_dict()
    return {name: 100 * (s if name == "conll" else s["f1"]) for name, s in scores.items()}


def _label(protocol: str) -> str:
    return f"`{protocol}`, test; {', '.join(get_protocol(protocol).conditions)}"
