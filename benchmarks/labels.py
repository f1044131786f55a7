"""Checks the model-labelled news against published labels."""

from dataclasses import replace

from benchmarks.articles import DATA
from graphcoref.data import Mention, Result
from graphcoref.evaluation import load_corpus
from graphcoref.evaluation.alignment import align, as_comparison
from graphcoref.evaluation.comparison import score_coreference
from graphcoref.evaluation.corpora.news import with_labels
from graphcoref.evaluation.identity import names_mixed, names_whole, pronouns_right
from graphcoref.parsers import load_parser


def run() -> dict[str, float]:
    """Our labels of five WikiEvents articles, made blind, scored as if a model had given them."""
    published = load_corpus(DATA / "wikievents")
    ours = with_labels([item.document for item in published], "wikievents-blind")
    ids = {item.document.id for item in ours}
    mentions = [
        Mention("", item.document.id, span.start, span.end, "", span.kind, chain, 1)
        for item in ours
        for span, chain in zip(item.document.mentions, item.chains, strict=True)
    ]
    documents = load_parser().parse([replace(item.document, mentions=None) for item in ours])
    gold = [item for item in published if item.document.id in ids]
    matches = align(gold, Result(documents, mentions, []), kind="entity")
    shared = [match for match in matches if all(match)]
    scores = score_coreference([as_comparison(shared)], singletons=True)
    shares = {
        "published mentions marked": (len(shared), sum(bool(label) for label, _ in matches)),
        "pronouns right": pronouns_right(matches)["all"],
        "names mixed": names_mixed(matches),
        "names whole": names_whole(matches),
    }
    return {
        "CoNLL F1 on the shared mentions": 100 * scores.conll,
        "LEA on the shared mentions": 100 * scores.lea.f1,
        **{f"{name}, of {whole}": part for name, (part, whole) in shares.items()},
    }
