"""Scores days on EventStoryLine: `python -m benchmarks.days [train-topics | dev-and-test-topics]`.

The mentions and each article's date are given; the parse and the chains are predicted. A day is
right if both ends of its range are the label's. Times are those with a calendar value, less the
article's own dateline. An event has a day if a time with such a value contains it.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

import graphcoref
from benchmarks.articles import DATA
from benchmarks.measuring import seconds
from graphcoref.data import Document
from graphcoref.data.days import mention_days, mention_times
from graphcoref.data.figures import mention_figures
from graphcoref.evaluation.corpora.eventstoryline import DatedArticle, read_eventstoryline


def groups(article: DatedArticle, position: int) -> Iterator[str]:
    """The rows of the table that a labelled mention counts in."""
    document, anchor = article.document, article.anchors[position]
    if document.mentions[position].kind != "event":
        yield "times"
        return
    yield "events"
    if anchor is not None and anchor not in article.datelines:
        yield "events, time in the text"
        if sentence(document, position) == sentence(document, anchor):
            yield "events, time in their sentence"


def sentence(document: Document, position: int) -> int:
    """The sentence of a mention."""
    mention = document.mentions[position]
    return document.sentence_of(document.tokens_between(mention.start, mention.end)[0])


def main(split: str = "train-topics") -> None:
    articles = read_eventstoryline(DATA / "eventstoryline" / f"{split}.tar.gz")
    resolver, results = graphcoref.load(), []
    given = [article.document for article in articles]
    whole = seconds(lambda: results.append(resolver.resolve(given)), repeats=1)
    parses = {document.id: document.parse for document in results[0].documents}
    documents = [replace(document, parse=parses[document.id]) for document in given]
    of_chains = {
        (mention.document, mention.start, mention.end): chain.date
        for chain in results[0].chains
        for mention in chain.mentions
    }

    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for article, document in zip(articles, documents, strict=True):
        for position, own in enumerate(mention_days(document)):
            label, mention = article.days[position], document.mentions[position]
            if label is None or position in article.datelines:
                continue
            found = {"words": own, "chain": of_chains[document.id, mention.start, mention.end]}
            for group in groups(article, position):
                for source, days in found.items():
                    counts[group, source].update(all=1, dated=bool(days), right=days == label)

    print(f"{split}, {len(articles)} articles\n{'':32}{'by its':8}labelled  right  right if dated")
    for (group, source), count in sorted(counts.items()):
        right, precision = count["right"] / count["all"], count["right"] / max(count["dated"], 1)
        print(f"{group:32}{source:8}{count['all']:8}{right:7.1%}{precision:16.1%}")
    rules = (mention_days, mention_times, mention_figures)
    spent = seconds(lambda: [rule(document) for rule in rules for document in documents])
    print(f"days, times and figures take {spent / whole:.2%} of the time of resolving")


if __name__ == "__main__":
    main(*sys.argv[1:])
