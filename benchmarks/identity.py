"""Whether one person stays one chain across blocks and additions: news dev, from raw text."""

from typing import Any

from benchmarks.accuracy import InBatches, load
from benchmarks.articles import DATA
from benchmarks.measuring import prefixed
from graphcoref.collection.blocks import Limits
from graphcoref.data import Document
from graphcoref.evaluation.corpora.news import read_news
from graphcoref.evaluation.scoreboard import score_result


def shares(resolver: Any) -> dict[str, float]:
    """The scoreboard's three measures, from 0 to 100."""
    gold = read_news(DATA / "news/dev.jsonl.gz", "dev")
    texts = [Document(d.id, d.text, d.date) for d in (item.document for item in gold)]
    found = score_result(gold, resolver.resolve(texts, scope="collection")).shares
    names = ("pronouns, all", "names mixed", "names whole")
    return {name: 100 * found[name].part / found[name].whole for name in names}


def run() -> dict[str, float]:
    return {
        **prefixed("at once", shares(load())),
        **prefixed("blocks of 2,000", shares(load(limits=Limits(exact=0, block=2000)))),
        **prefixed("ten batches", shares(InBatches(load()))),
    }
