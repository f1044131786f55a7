"""Runs benchmarks, each in a fresh process on one thread. docs/performance.md has the figures."""

import argparse
import importlib
import os

from benchmarks.measuring import in_fresh_process, peak_megabytes

QUICK = (
    *("peer", "cores", "startup", "shortcuts", "pipeline", "treelstm", "contraction", "metrics"),
    *("accuracy", "identity", "labels", "findings"),
)
LONG = ("long_document", "story", "scaling")


def measure(name: str) -> dict[str, float]:
    """One benchmark's figures."""
    return importlib.import_module(f"benchmarks.{name}").run() | {"peak_mb": peak_megabytes()}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(QUICK + LONG)}, all")
    names = parser.parse_args().names or QUICK
    if unknown := set(names) - {*QUICK, *LONG, "all"}:
        parser.error(f"no benchmark is called {min(unknown)}")
    os.environ |= {"OMP_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false"}
    for name in QUICK + LONG if "all" in names else names:
        print(name, flush=True)
        # By its module's name, since a fresh process has another __main__.
        task = importlib.import_module("benchmarks.__main__").measure
        for figure, value in in_fresh_process(task, name).items():
            print(f"  {figure:48} {value:12,.{0 if abs(value) >= 1000 else 3}f}", flush=True)


if __name__ == "__main__":
    main()
