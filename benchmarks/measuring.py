"""Clocks and gauges. Times are CPU time, which other work sways less than it does wall time."""

import multiprocessing
import resource
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from inspect import isgenerator
from pathlib import Path
from pkgutil import resolve_name
from timeit import repeat
from typing import Any
from unittest.mock import patch

TRANSFORMER = "graphcoref.graphs.dependency.features.transformer.Transformer"
MODEL = "graphcoref.model.model.Model"
STAGES = {
    "graphcoref.parsers.base.Parser.parse": "parser",
    f"{TRANSFORMER}.prepare": "encoder: frozen layers",
    f"{TRANSFORMER}.embed_phrases": "encoder: mentions alone",
    "graphcoref.graphs.dependency.features.tuned.TunedLayers.forward": "encoder: tuned layers",
    f"{MODEL}.read": "detection and describing mentions",
    "graphcoref.model.articles.ArticleNetwork.forward": "antecedents and profiles",
    "graphcoref.collection.linker.CollectionLinker.read": "storing rows",
    "graphcoref.collection.linker.CollectionLinker.link": "blocks",
    "graphcoref.collection.catalog.MentionCatalog.table": "fetching rows",
    "graphcoref.model.networks.PairNetwork.retrieve": "candidates",
    f"{MODEL}.score": "scoring",
    f"{MODEL}.link": "contraction",
    "graphcoref.collection.resolver.assemble": "assembly",
    "graphcoref.collection.index.index.assemble": "assembly",
}


def seconds(work: Callable[[], object], *, repeats: int = 3) -> float:
    """The shortest of a few runs."""
    return min(repeat(work, timer=time.process_time, number=1, repeat=repeats))


def peak_megabytes() -> float:
    """The most resident memory that this process has held."""
    # Linux's getrusage starts from the peak of the parent process.
    if (status := Path("/proc/self/status")).exists():
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def in_fresh_process(work: Callable[..., Any], *arguments: Any) -> Any:
    """Runs a function where no cache is warm and no memory has been used."""
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def prefixed(prefix: str, figures: dict[str, float]) -> dict[str, float]:
    """The figures under a common heading."""
    return {f"{prefix}: {name}": value for name, value in figures.items()}


@contextmanager
def profile() -> Iterator[Counter[str]]:
    """Fills in the seconds of each stage, less the stages that it calls, and the totals."""
    spent: Counter[str] = Counter()
    stack = ["other"]
    start = last = time.process_time()

    def charge() -> None:
        nonlocal last
        spent[stack[-1]] += (now := time.process_time()) - last
        last = now

    def timed(function: Callable[..., Any], stage: str) -> Callable[..., Any]:
        def run(*arguments: Any, **options: Any) -> Any:
            charge()
            stack.append(stage)
            outcome = function(*arguments, **options)
            assert not isgenerator(outcome), "a generator's work would count for its caller"
            charge()
            stack.pop()
            return outcome

        return run

    with ExitStack() as patches:
        for target, stage in STAGES.items():
            patches.enter_context(patch(target, timed(resolve_name(target), stage)))
        wall = time.perf_counter()
        yield spent
    charge()
    spent.update(seconds=last - start, wall_seconds=time.perf_counter() - wall)
