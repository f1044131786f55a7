"""Stories and speakers against the model-labelled news dev, from raw text.

`python -m benchmarks.findings SPLIT RESULT.json` scores any split, and lists each story's leading
events for reading. It resolves the split and saves the result, unless that file exists.
"""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from pathlib import Path
from typing import Any

import graphcoref
from benchmarks.articles import DATA
from graphcoref.data import Quote, Result
from graphcoref.data.lookup import Lookup
from graphcoref.evaluation.alignment import align
from graphcoref.evaluation.corpora.news import LABELS, read_news
from graphcoref.formats import read_documents

Labels = dict[str, dict[str, Any]]

LEADING = 5
SENTENCES = 3


def story_scores(result: Result, labels: Labels) -> dict[str, float]:
    """Over all pairs of articles."""

    def pairs(groups: Iterable[Hashable]) -> int:
        return sum(size * (size - 1) for size in Counter(groups).values())

    found = [document.story for document in result.documents]
    labelled = [labels[document.id]["story"] for document in result.documents]
    both = pairs(zip(found, labelled, strict=True))
    return {
        "stories: pairwise precision": both / pairs(found),
        "stories: pairwise recall": both / pairs(labelled),
        "stories: pairwise F1": 2 * both / (pairs(found) + pairs(labelled)),
        "stories: found": len(set(found)),
        "stories: labelled": len(set(labelled)),
    }


def speaker_scores(result: Result, labels: Labels, split: str) -> dict[str, float]:
    """A speaker is right if the mentions that give its chain its name are the labelled speaker."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    names = {chain.id: chain.name for chain in result.entities}
    gold = read_news(DATA / f"news/{split}.jsonl.gz", split)
    for label, found in align(gold, result, kind="entity"):
        if label and found and found.text in names[found.chain]:
            votes[found.chain][label.chain] += 1
    identity = {chain: counts.most_common(1)[0][0] for chain, counts in votes.items()}
    direct = [quote for quote in result.quotes if quote.direct]
    matched = [(quote, match) for quote in direct if (match := _labelled(quote, labels))]
    named = [(quote.speaker, label[3]) for quote, label in matched if quote.speaker]
    right = sum(speaker is not None and identity.get(chain) == speaker for chain, speaker in named)
    labelled = sum(each[2] == "direct" for article in labels.values() for each in article["quotes"])
    return {
        "direct quotes: labelled": labelled,
        "direct quotes: precision": len(matched) / len(direct),
        "direct quotes: recall": len({id(label) for _, label in matched}) / labelled,
        "speakers: right, of the matched quotes given one": right / len(named),
        "speakers: right, of all matched quotes": right / len(matched),
    }


def _labelled(quote: Quote, labels: Labels) -> list[Any] | None:
    """The labelled direct quote that shares more than half of the shorter of the two."""
    for label in labels[quote.document]["quotes"]:
        start, end, kind, _ = label
        shared = min(end, quote.end) - max(start, quote.start)
        if kind == "direct" and 2 * shared > min(end - start, quote.end - quote.start):
            return label
    return None


def leading_events(result: Result, labels: Labels) -> Iterator[str]:
    """Each story with its labelled ones, and the sentences to judge its titles and dates by."""
    lookup = Lookup(result)
    for story in result.stories:
        yield f"\n{story.name} {dict(Counter(labels[name]['story'] for name in story.documents))}"
        for event in map(lookup.chains.__getitem__, story.events[:LEADING]):
            days = " to ".join(map(str, event.date)) if event.date else "no date"
            yield f"  {event.id} ({event.status}; {days}) {event.name}"
            words = set(event.name.split())
            told = {lookup.sentence(each): each.document for each in event.mentions}
            for text in sorted(told, key=lambda x: -len(words & set(x.split())))[:SENTENCES]:
                yield f"      {lookup.day(lookup.documents[told[text]]):%a %F}: {text}"


def read_labels(split: str) -> Labels:
    lines = (LABELS / f"news-{split}.jsonl").read_bytes().splitlines()
    return {record["id"]: record for record in map(json.loads, lines)}


def score(split: str, result: Result) -> dict[str, float]:
    labels = read_labels(split)
    return story_scores(result, labels) | speaker_scores(result, labels, split)


def resolve(split: str) -> Result:
    return graphcoref.load().resolve(read_documents(DATA / f"news/{split}.jsonl.gz").documents)


def run() -> dict[str, float]:
    return score("dev", resolve("dev"))


def main(split: str, path: str) -> None:
    if not Path(path).exists():
        resolve(split).save(path)
    result = Result.load(path)
    print(f"news {split}, model-labelled, from raw text; model {result.model['name']}")
    for figure, value in score(split, result).items():
        print(f"{figure:50} {value:8.3f}")
    print(*leading_events(result, read_labels(split)), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
