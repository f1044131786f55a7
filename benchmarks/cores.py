"""Wall time on news test with two cores, against one. It needs an idle machine."""

import os
import time

import graphcoref
from benchmarks.measuring import in_fresh_process
from benchmarks.peer import news


def wall_seconds() -> float:
    resolver, documents = graphcoref.load(), news("test")
    resolver.resolve(["Loading the parser is start-up, which has a benchmark of its own."])
    start = time.perf_counter()
    resolver.resolve(documents)
    return time.perf_counter() - start


def run() -> dict[str, float]:
    figures = {}
    for threads in ("1", "2"):
        os.environ["OMP_NUM_THREADS"] = threads
        figures[f"{threads}: seconds"] = in_fresh_process(wall_seconds)
    return figures | {"two against one": figures["2: seconds"] / figures["1: seconds"]}
