"""Where the time and memory go on a larger collection: ECB+ test as raw text."""

from benchmarks.articles import raw
from benchmarks.peer import stages


def run() -> dict[str, float]:
    return stages(raw("test"))
