"""The export that `scaling` measures. It stands apart so that its process loads no torch."""

import time
from pathlib import Path

import graphcoref
from benchmarks.measuring import peak_megabytes


def export(folder: Path) -> dict[str, float]:
    """Writes an index's JSON."""
    start, path = time.process_time(), folder / "chains.json"
    graphcoref.Index(folder).save(path)
    figures = {"seconds": time.process_time() - start, "peak_mb": peak_megabytes()}
    with path.open("rb") as lines:
        return figures | {"mentions": sum(b'"confidence": ' in line for line in lines)}
