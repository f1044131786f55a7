"""One model on every corpus: from raw text and with given mentions."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from graphcoref.data import KINDS, Document, LabelledDocument, Result
from graphcoref.errors import ConfigError, InputError, suggest
from graphcoref.evaluation.alignment import Match, align, as_comparison
from graphcoref.evaluation.comparison import Place, score_coreference
from graphcoref.evaluation.corpora.news import read_news
from graphcoref.evaluation.corpora.pronouns import Question, read_gap, read_winogender
from graphcoref.evaluation.corpus import load_corpus
from graphcoref.evaluation.identity import (
    Share,
    links_wrong,
    names_mixed,
    names_whole,
    pronouns_right,
)
from graphcoref.evaluation.metrics import Scores
from graphcoref.evaluation.metrics.calibration import calibration_error, true_shares
from graphcoref.evaluation.protocols import get_protocol
from graphcoref.evaluation.resolving import Resolver, resolve_blind
from graphcoref.evaluation.run import evaluate, refuse_seen
from graphcoref.evaluation.statements import statements_by_one_speaker
from graphcoref.evaluation.task import make_task

# Each corpus's file for dev and for test, in the folder of data.
FILES = {
    "news": ("news/dev.jsonl.gz", "news/test.jsonl.gz"),
    "wikievents": ("wikievents/dev.jsonl.gz", None),
    "gum": ("ud/en_gum-open-dev.conllu.gz", "ud/en_gum-open-test.conllu.gz"),
    "ecbplus": ("ecbplus", "ecbplus"),
    "gvc": ("gvc/dev.jsonl.gz", "gvc/test.jsonl.gz"),
    "gap": ("gap/gap-validation.tsv.gz", "gap/gap-test.tsv.gz"),
    "winogender": (None, "winogender/all_sentences.tsv.gz"),
}
PARTLY_LABELLED = ("gvc",)  # an unmarked word there may well be a mention
RAW = "raw text, matched by head, singletons removed"
GIVEN = "gold mentions, singletons kept"


@dataclass(frozen=True)
class Entry:
    """A model's figures on one corpus under one protocol."""

    corpus: str
    protocol: str
    scores: dict[str, Scores] = field(default_factory=dict)  # by kind
    shares: dict[str, Share] = field(default_factory=dict)
    calibration: dict[str, float] = field(default_factory=dict)  # the error, by kind


def scoreboard(
    resolver: Resolver, data: str | Path, *, split: str = "dev", only: Sequence[str] = ()
) -> Iterator[Entry]:
    """Scores the "dev" or "test" split of each corpus in the folder `data`, or `only` of some."""
    for name in only:
        if name not in FILES:
            raise ConfigError(f'unknown corpus "{name}". {suggest(name, FILES)}')
    files = {name: FILES[name][split == "test"] for name in only or FILES}
    paths = {name: Path(data) / file for name, file in files.items() if file}
    for name, path in paths.items():
        if not path.exists():
            raise InputError(
                f"{path}: no such file. Fetch {name} as docs/contributing.md says, or name the "
                "corpora that you have with --only."
            )
    for name, path in paths.items():
        if name in ("gap", "winogender"):
            read: Callable[[Path], list[Question]] = read_gap if name == "gap" else read_winogender
            yield Entry(name, "raw text", shares=_answers(resolver, read(path), split))
        else:
            corpus = read_news(path, split) if name == "news" else load_corpus(path)
            yield from _entries(resolver, name, corpus, split)


def score_result(gold: Sequence[LabelledDocument], result: Result, *, name: str = "") -> Entry:
    """The figures of a result for these documents as raw text."""
    entry = Entry(name, RAW + (", unlabelled ones dropped" if name in PARTLY_LABELLED else ""))
    for kind in KINDS:
        matches = align(gold, result, kind=kind)
        if not any(label for label, _ in matches):
            continue
        if name in PARTLY_LABELLED:
            matches = [match for match in matches if match.label]
        entry.scores[kind] = score_coreference([as_comparison(matches)], singletons=False)
        if name == "news":  # elsewhere, a mention without a label may be right all the same
            entry.calibration[kind] = _calibration_error(matches)
            entry.shares[f"{kind} links wrong"] = links_wrong(matches)
        if kind == "entity":
            entry.shares.update({f"pronouns, {k}": v for k, v in pronouns_right(matches).items()})
            entry.shares["names mixed"] = names_mixed(matches)
            entry.shares["names whole"] = names_whole(matches)
    if any(item.quotes for item in gold):
        entry.shares["statements by one speaker"] = statements_by_one_speaker(gold, result)
    return entry


def _entries(
    resolver: Resolver, name: str, corpus: Sequence[LabelledDocument], split: str
) -> Iterator[Entry]:
    if name == "wikievents":  # its file does not say that its chains stay within articles
        corpus = [replace(item, cross_document=False) for item in corpus]
    given = evaluate(resolver, corpus, split=split)
    gold = make_task(corpus, get_protocol("gold-mentions"), split).gold
    texts = [Document(d.id, d.text, d.date) for d in (item.document for item in gold)]
    result = resolve_blind(resolver, texts, cross_document=gold[0].cross_document, prefix="")
    yield score_result(gold, result, name=name)
    yield Entry(name, GIVEN, dict(given.scores))


def _answers(resolver: Resolver, questions: Sequence[Question], split: str) -> dict[str, Share]:
    """Of the pronouns with an answer, those in the right candidate's chain and not the other's."""
    questions = [question for question in questions if question.answer is not None]
    gold = [replace(question.labelled(), validated=None) for question in questions]
    refuse_seen(resolver.manifest, gold, split)
    texts = [question.document for question in questions]
    result = resolve_blind(resolver, texts, cross_document=False, prefix="")
    matches = align(gold, result, kind="entity")
    chains = {label.place: found.chain for label, found in matches if label and found}
    outcomes: dict[str, list[bool]] = {"he": [], "she": []}
    for each in questions:
        own, *others = (
            chains.get(Place(each.document.id, *s)) for s in (each.pronoun, *each.candidates)
        )
        right = own is not None and [own == other for other in others] == [
            n == each.answer for n in (0, 1)
        ]
        word = each.document.text[slice(*each.pronoun)].lower()
        outcomes["he" if word in ("he", "him", "his") else "she"].append(right)
    groups = {"all": outcomes["he"] + outcomes["she"], **outcomes}
    return {f"pronouns, {group}": Share.of(rights) for group, rights in groups.items()}


def _calibration_error(matches: Sequence[Match]) -> float:
    """Over the found mentions; one without a label corefers with nothing."""
    rows = [(m.chain, label.chain if label else m.id, m.confidence) for label, m in matches if m]
    found, gold, confidence = zip(*rows, strict=True)
    numbered = (np.unique(chains, return_inverse=True)[1] for chains in (found, gold))
    return calibration_error(np.array(confidence), true_shares(*numbered))
