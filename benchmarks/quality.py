"""The figures of docs/results.md for one model: `python benchmarks/quality.py DATA [MODEL]`.

DATA holds ecbplus/ and ud/. The models' test scores are only ever reported, never chosen on.
"""

import resource
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

import graphcoref
from graphcoref.collection.resolver import Resolver
from graphcoref.data import KINDS, Document, LabelledDocument
from graphcoref.evaluation import Evaluation, evaluate, get_protocol, load_corpus, validated_only
from graphcoref.evaluation.metrics.calibration import calibration_error, true_shares
from graphcoref.graphs.candidate.graph import pairs_of
from graphcoref.graphs.cluster.graph import components
from graphcoref.training.cache import CachingParser


def gold_chains(corpus: Sequence[LabelledDocument]) -> dict[tuple[str, int, int, str], str]:
    """Each gold mention's chain."""
    return {
        (item.document.id, mention.start, mention.end, mention.kind): f"{mention.kind} {chain}"
        for item in corpus
        for mention, chain in zip(item.document.mentions or (), item.chains, strict=True)
    }


def calibration_errors(evaluation: Evaluation) -> Iterator[float]:
    """For each kind, the mean gap between confidence and the truth, in bins of equal width."""
    gold = gold_chains(evaluation.gold)
    for kind in KINDS:
        mentions = [mention for mention in evaluation.result.mentions if mention.kind == kind]
        predicted = np.unique([m.chain for m in mentions], return_inverse=True)[1]
        chains = [gold[m.document, m.start, m.end, kind] for m in mentions]
        truth = true_shares(predicted, np.unique(chains, return_inverse=True)[1])
        yield calibration_error(np.array([mention.confidence for mention in mentions]), truth)


def candidate_recalls(resolver: Resolver, corpus: Sequence[LabelledDocument]) -> Iterator[float]:
    """For each kind, the share of the links that gold chains need which the candidates offer."""
    graphs, gold = (
        resolver.graphs([_untyped(item.document) for item in corpus]),
        gold_chains(corpus),
    )
    keys = [(d.id, m.start, m.end, m.kind) for d in graphs.documents for m in d.mentions or ()]
    chains, pairs = np.array([gold[key] for key in keys]), pairs_of(graphs.candidates)
    _, pieces = components(pairs[np.equal(*chains[pairs].T)], len(keys))
    for kind in KINDS:
        own = np.array([key[3] == kind for key in keys])
        yield (own.sum() - len(set(pieces[own]))) / (own.sum() - len(set(chains[own])))


def _untyped(document: Document) -> Document:
    return replace(document, mentions=tuple(replace(m, type=None) for m in document.mentions or ()))


def main(data: Path, model: str = "default") -> None:
    """Prints a row for each figure: events, then entities."""
    resolver, corpus = graphcoref.load(model), load_corpus(data / "ecbplus")
    resolver.parser = CachingParser(resolver.parser)

    def show(label: str, values: Sequence[float], form: str = ".1%") -> None:
        print(f"{label}: {' / '.join(format(value, form) for value in values)}", flush=True)

    def scored(evaluation: Evaluation) -> Evaluation:
        show(evaluation.label, [scores.conll for scores in evaluation.scores.values()])
        return evaluation

    show("calibration error", list(calibration_errors(scored(evaluate(resolver, corpus)))), ".3f")
    test = list(map(validated_only, get_protocol("gold-mentions").split(corpus, "test")))
    show("candidate recall", list(candidate_recalls(resolver, test)))
    scored(evaluate(resolver, corpus, protocol="no-singletons"))
    for alone in ("topic", "three"):
        scored(evaluate(resolver, corpus, alone=alone))
    print("GUM test, entities, within documents")
    scored(evaluate(resolver, load_corpus(data / "ud/en_gum-open-test.conllu.gz")))
    detection = scored(evaluate(resolver, corpus, protocol="end-to-end")).detection
    show("detection F1", [detection[kind].f1 for kind in KINDS])
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6:.1f} GB")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
