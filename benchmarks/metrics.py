"""Times our metrics against the `scorch` package (`pip install --no-deps scorch`).

The key is the events of ECB+ test; the response links mentions with the same words. ECB+ is read
from $GRAPHCOREF_DATA or ../shared/data.
"""

import os
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from timeit import repeat

from graphcoref.evaluation import get_protocol, load_corpus, validated_only
from graphcoref.metrics import score_chains

DATA = Path(os.environ.get("GRAPHCOREF_DATA") or Path(__file__).parents[2] / "shared" / "data")


def _key_and_response() -> tuple[list[set[str]], list[set[str]]]:
    key, response = defaultdict(set), defaultdict(set)
    test = get_protocol("gold-mentions").split(load_corpus(DATA / "ecbplus"), "test")
    for labelled in map(validated_only, test):
        document = labelled.document
        for span, chain in zip(document.mentions or (), labelled.chains, strict=True):
            if span.kind == "event":
                mention = f"{document.id}:{span.start}-{span.end}"
                key[chain].add(mention)
                response[document.text[span.start : span.end].lower()].add(mention)
    return list(key.values()), list(response.values())


def _seconds(work: Callable[[], object]) -> float:
    return min(repeat(work, timer=time.process_time, number=1, repeat=3))


def run() -> dict[str, float]:
    """CPU seconds of both, their ratio, and the largest difference between their scores."""
    from scorch import scores as scorch

    key, response = _key_and_response()
    theirs = {
        "muc": scorch.muc,
        "bcub": scorch.b_cubed,
        "ceafm": scorch.ceaf_m,
        "ceafe": scorch.ceaf_e,
        "blanc": scorch.blanc,
    }
    ours = score_chains(key, response).to_dict()
    differences = [abs(ours[name]["f1"] - f(key, response)[2]) for name, f in theirs.items()]
    seconds = _seconds(lambda: score_chains(key, response))
    scorch_seconds = _seconds(lambda: [metric(key, response) for metric in theirs.values()])
    return {
        "seconds": seconds,
        "scorch_seconds": scorch_seconds,
        "speedup": scorch_seconds / seconds,
        "largest_difference": float(max(differences)),
    }


def main() -> None:
    """Prints the figures."""
    for name, value in run().items():
        print(f"{name}: {value:.3g}")


if __name__ == "__main__":
    main()
