"""One document of 5,000 words, then one of 50,000: ECB+ articles run together."""

import graphcoref
from benchmarks.articles import raw
from benchmarks.measuring import seconds


def run() -> dict[str, float]:
    """The seconds of each, and their ratio. The two share no sentence, so no cache helps."""
    words = " ".join(document.text for document in raw("train")).split(" ")
    resolver = graphcoref.load()
    resolver.resolve(["Acme bought Zenith on Monday. The deal surprised its rivals."])
    short = seconds(lambda: resolver.resolve([" ".join(words[-5_000:])]), repeats=1)
    long = seconds(lambda: resolver.resolve([" ".join(words[:50_000])]), repeats=1)
    return {"5,000 words": short, "50,000 words": long, "growth in time": long / short}
