"""2,000 short articles on one story, which no block can hold, against 200 of them."""

import random
import re

import graphcoref
from benchmarks.articles import corpus
from benchmarks.measuring import peak_megabytes, prefixed, profile
from graphcoref.data import Chain, Result

TOPIC = "37"  # ECB+'s earthquakes in Indonesia; its ecbplus half is the one in Aceh, 2013
SENTENCES = 3
EVENT, ENTITY = re.compile(r"(?i)(earth)?quake"), re.compile(r"Indonesia")


def articles(count: int) -> list[str]:
    """Sentences drawn from the story's articles, with other numbers each time."""
    sentences = [
        each.document.text[tokens[0][0] : tokens[-1][1]]
        for each in corpus()
        if each.topic == TOPIC and "plus" in each.document.id
        for tokens in each.document.sentences[:8]
        if 12 <= len(tokens) <= 40
    ]
    generator = random.Random(0)
    drawn = ("\n\n".join(generator.sample(sentences, SENTENCES)) for _ in range(count))
    return [
        re.sub(r"(?<![\d.])\d\d\b", lambda _: str(generator.randrange(10, 99)), t) for t in drawn
    ]


def together(result: Result, words: re.Pattern[str]) -> float:
    """Of the mentions with these words, the share that the best chain has."""

    def share(chain: Chain) -> int:
        return sum(bool(words.fullmatch(mention.text)) for mention in chain.mentions)

    shares = list(map(share, result.chains))
    return max(shares) / sum(shares)


def run() -> dict[str, float]:
    resolver, figures = graphcoref.load(), {}
    resolver.resolve(["Loading the parser is start-up, which has a benchmark of its own."])
    for count in (200, 2000):
        texts = articles(count)
        with profile() as spent:
            result = resolver.resolve(texts)
        found = {
            "mentions": len(result.mentions),
            **spent,
            "peak_mb": peak_megabytes(),
            "earthquakes in one chain": together(result, EVENT),
            "Indonesia in one chain": together(result, ENTITY),
        }
        figures |= prefixed(f"{count:,}", found)
    return figures | {"growth in time": figures["2,000: seconds"] / figures["200: seconds"]}
