"""What int8, blocks and adding in batches cost in CoNLL F1, with gold mentions and no topics."""

import random
import tempfile
from collections.abc import Sequence
from typing import Any

import graphcoref
from benchmarks.articles import corpus
from benchmarks.measuring import prefixed
from graphcoref.collection.blocks import Limits
from graphcoref.collection.resolver import Resolver
from graphcoref.data import Document, Result
from graphcoref.evaluation import evaluate
from graphcoref.training.cache import CachingParser

# With gold mentions, about as many articles as a default block holds with detected ones...
USUAL = Limits(exact=0, block=1000, cross_block=167)
# ...and too few for most topics.
TIGHT = Limits(exact=0, block=300, cross_block=50)


class InBatches:
    """Resolves by adding the documents to an index, in ten random batches."""

    def __init__(self, resolver: Resolver, *, seed: int = 0) -> None:
        self.resolver, self.manifest, self.seed = resolver, resolver.manifest, seed
        self.stored = self.moved = 0  # mentions, summed over the additions

    def resolve(self, documents: Sequence[Document], *, scope: str) -> Result:
        shuffled = random.Random(self.seed).sample(documents, len(documents))
        with tempfile.TemporaryDirectory() as folder:
            index = graphcoref.Index(folder, self.resolver)
            result = Result([], [], [])
            for batch in range(10):
                index.add(shuffled[batch::10])
                before, result = result, index.export()
                now = {mention.id: mention.chain for mention in result.mentions}
                changed = [each for each in before.mentions if each.chain != now[each.id]]
                self.stored += len(before.mentions)
                self.moved += sum(index.find(each.chain) != now[each.id] for each in changed)
            return result


def conll(resolver: Any, split: str) -> dict[str, float]:
    """CoNLL F1 by kind, from 0 to 100."""
    scores = evaluate(resolver, corpus(), split=split).to_dict()
    return {kind: 100 * scores[kind]["conll"] for kind in ("event", "entity")}


def load(precision: str = "float32", limits: Limits | None = None) -> Resolver:
    resolver = graphcoref.load(precision=precision)
    resolver.parser, resolver.limits = CachingParser(resolver.parser), limits or resolver.limits
    return resolver


def run() -> dict[str, float]:
    return {
        **prefixed("dev, float32", conll(load(), "dev")),
        **prefixed("dev, int8", conll(load("int8"), "dev")),
        **prefixed("dev, blocks of 1,000", conll(load(limits=USUAL), "dev")),
        **prefixed("dev, blocks of 300", conll(load(limits=TIGHT), "dev")),
        **prefixed("test, at once", conll(load(), "test")),
        **prefixed("test, ten batches", conll(batched := InBatches(load()), "test")),
        "percent of stored mentions that an addition moves": 100 * batched.moved / batched.stored,
    }
