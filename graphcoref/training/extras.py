"""What a config's `training.extra` adds to the corpus: files, and corpora known by name."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from graphcoref.data import LabelledDocument
from graphcoref.errors import GraphcorefWarning, InputError
from graphcoref.evaluation import load_corpus
from graphcoref.evaluation.corpora.factuality import read_factuality
from graphcoref.evaluation.corpora.frames import FramedDocument
from graphcoref.evaluation.corpora.gvc import read_gvc
from graphcoref.evaluation.corpora.litbank import read_litbank
from graphcoref.evaluation.corpora.news import read_news, with_labels
from graphcoref.evaluation.corpora.pronouns import read_gap
from graphcoref.evaluation.corpora.propbank import read_propbank
from graphcoref.evaluation.corpora.qanom import read_qanom
from graphcoref.evaluation.corpora.statuses import with_statuses
from graphcoref.evaluation.corpus import keep_mentions
from graphcoref.evaluation.groups import group_by
from graphcoref.parsers import load_parser
from graphcoref.training.cache import CachingParser

SYNTHETIC = ("synthetic", "drills")  # two names for the one-pass recipe's invented sentences
FILES = {
    "gum": "ud/en_gum-open-train.conllu.gz",
    "news": "news/train.jsonl.gz",
    "litbank": "litbank/litbank.tar.gz",
    "gvc": "gvc/train.jsonl.gz",
    "gap": "gap/gap-development.tsv.gz",
    "frames": "propbank/propbank-ewt-skel.tar.gz",
}


def find_extra(name: str, corpus: Path) -> Path | None:
    """The file of a corpus that is known by name, in a folder above the main one."""
    if name not in FILES:
        return Path(name)
    for folder in [corpus, *corpus.resolve().parents][:4]:
        if (folder / FILES[name]).is_file():
            return folder / FILES[name]
    cause = (
        f"{corpus}: this config also trains on {name}, expected as {FILES[name]} in a folder above"
    )
    if name == "gum":
        raise InputError(
            f"{cause}. GUM comes from github.com/amir-zeldes/gum. Give its CoNLL-U file with "
            "--set training.extra=[FILE], or go without it: --set training.extra=[]."
        )
    warnings.warn(
        f"{cause}. Training goes on without it; docs/contributing.md says where it comes from.",
        GraphcorefWarning,
        stacklevel=2,
    )
    return None


def read_extra(name: str, path: Path, *, tokens: int) -> list[LabelledDocument]:
    """The opening of each document, as borrowed from a corpus with conventions of its own."""
    if name == "litbank":
        corpus = read_litbank(path, CachingParser(load_parser()))
    elif name == "gap":  # where the answer is neither name, the right antecedent is unmarked
        corpus = [each.labelled() for each in read_gap(path) if each.answer is not None]
    else:
        corpus = load_corpus(path)
    return [replace(_opening(item, tokens), borrowed=True, corpus=name) for item in corpus]


def read_labelled_news(
    path: Path, train: Sequence[LabelledDocument]
) -> tuple[list[LabelledDocument], list[LabelledDocument]]:
    """The news to train on, with the whole articles of ECB+ that are in `train`; and its dev."""
    whole = with_labels([item.document for item in train], "ecbplus-train", partly=True)
    dev = path.with_name("dev.jsonl.gz")
    return read_news(path, "train") + whole, read_news(dev, "dev") if dev.is_file() else []


def read_shootings(path: Path) -> tuple[list[LabelledDocument], list[LabelledDocument]]:
    """GVC's articles to train on, and its dev.

    It marks only events. Half of its topics stay so, as given mentions may, and half get entities.
    """
    topics, dev = group_by(read_gvc(path), lambda item: item.topic), path.with_name("dev.jsonl.gz")
    train = [
        replace(item, borrowed=True, just_as_given=number % 2 == 0)
        for number, topic in enumerate(topics)
        for item in topic
    ]
    held = read_gvc(dev) if dev.is_file() else []
    return train, [replace(item, just_as_given=True) for item in held]


def read_frames(path: Path, labelled: Sequence[LabelledDocument]) -> list[FramedDocument]:
    """The train splits of PropBank and QANom, and the statuses of those articles that have any."""
    data, articles = path.parents[1], [item.document for item in labelled if item.corpus == "news"]
    factuality = read_factuality(data / "factuality")
    return [
        *read_propbank(path.parent, data / "ud/en_ewt-ud-train.conllu.gz", factuality),
        *read_qanom(data / "qanom/train.csv.gz"),
        *with_statuses(articles, "news-train"),
        *with_statuses(articles, "ecbplus-train"),
    ]


def _opening(item: LabelledDocument, tokens: int) -> LabelledDocument:
    document = item.document
    if len(document.tokens) <= tokens:
        return item
    end = document.tokens[document.sentence_starts[document.sentence_of(tokens) + 1] - 1][1]
    return keep_mentions(item, [mention.end <= end for mention in document.mentions or ()])
