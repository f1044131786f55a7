"""Chooses the labelled documents to train on and to tune on."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from graphcoref.collection.resolver import content_key
from graphcoref.config.schema import Training
from graphcoref.data import LabelledDocument, MentionSpan
from graphcoref.errors import InputError
from graphcoref.evaluation import get_protocol, load_corpus, validated_only
from graphcoref.evaluation.corpus import is_validated, keep_mentions
from graphcoref.evaluation.groups import group_by
from graphcoref.evaluation.protocols import has_splits
from graphcoref.graphs.cluster.graph import components
from graphcoref.training.cache import digest
from graphcoref.training.synthetic import synthetic_briefs, synthetic_names

DEV_SHARE = 0.2
GUM = "ud/en_gum-open-train.conllu.gz"


@dataclass(frozen=True)
class Splits:
    """Labelled documents. No chain crosses from one `topic` to another, or hardly any."""

    train: list[LabelledDocument]
    dev: list[LabelledDocument]
    extra: list[LabelledDocument]  # more to train on, labelled by other conventions
    names: Sequence[LabelledDocument] = ()  # drills for the detector alone
    briefs: Sequence[LabelledDocument] = ()  # drills for the scorer and the policy

    @property
    def fingerprint(self) -> str:
        """A digest of all the parts."""
        return digest(*map(fingerprint, vars(self).values()))


def fingerprint(corpus: Sequence[LabelledDocument]) -> str:
    """A digest of documents and their labels."""
    return digest([(content_key(item.document), item.chains, item.topic) for item in corpus])


def load_splits(path: str | Path, settings: Training) -> Splits:
    """The protocol's splits of ECB+; of any other corpus, a fifth is set aside as dev."""
    corpus = [item for item in load_corpus(path) if item.document.mentions]
    if corpus and has_splits(corpus):
        protocol = get_protocol(settings.protocol)
        train, dev = protocol.split(corpus, "train"), protocol.split(corpus, "dev")
    else:
        train, dev = _set_dev_aside(with_topics(corpus))
    if not train or not dev:
        raise InputError(
            f"{path}: too few labelled documents to train and tune on. Give at least two, "
            'each with "mentions" that have a "chain".'
        )
    files = [name for name in settings.extra if name != "drills"]
    extra = [item for name in files for item in load_corpus(_find(name, Path(path)))]
    train = _with_linked_only(train) if settings.unvalidated else list(map(validated_only, train))
    return Splits(
        train,
        list(map(validated_only, dev)),
        [_borrow(item, settings.extra_tokens) for item in with_topics(extra)],
        *([synthetic_names(), synthetic_briefs()] if "drills" in settings.extra else []),
    )


def with_topics(corpus: Sequence[LabelledDocument]) -> list[LabelledDocument]:
    """Gives documents without a topic one that they share with all that their chains reach."""
    first: dict[str, int] = {}
    links = [(first.setdefault(c, i), i) for i, item in enumerate(corpus) for c in item.chains]
    _, groups = components(np.array(links, dtype=int).reshape(-1, 2), len(corpus))
    names = {group: item.document.id for item, group in zip(corpus, groups, strict=True)}
    return [
        replace(item, topic=item.topic or f"~{names[group]}")
        for item, group in zip(corpus, groups, strict=True)
    ]


def named_topics(corpus: Sequence[LabelledDocument]) -> set[str]:
    """The topics that the corpus itself names."""
    return {item.topic for item in corpus if not item.topic.startswith("~")}


def _set_dev_aside(
    corpus: list[LabelledDocument],
) -> tuple[list[LabelledDocument], list[LabelledDocument]]:
    groups = group_by(corpus, lambda item: item.topic)
    if max(map(len, groups), default=0) > len(corpus) / 2 and len(groups) != 2:
        # One topic is most of the corpus, so it has to be cut.
        runs = np.array_split(np.arange(len(corpus)), min(5, len(corpus)))
        groups = [[replace(corpus[i], topic=f"~{run[0]}") for i in run] for run in runs]
    random.Random(0).shuffle(groups)
    cut = max(1, round(DEV_SHARE * len(groups)))
    return [i for group in groups[cut:] for i in group], [
        i for group in groups[:cut] for i in group
    ]


def _with_linked_only(corpus: list[LabelledDocument]) -> list[LabelledDocument]:
    """Outside validated sentences, keeps just the mentions whose chain spans documents."""
    spread = Counter(chain for item in corpus for chain in set(item.chains))
    return [
        keep_mentions(
            item, [spread[c] > 1 or is_validated(item, m.start) for m, c in _labels(item)]
        )
        for item in corpus
    ]


def _borrow(item: LabelledDocument, tokens: int) -> LabelledDocument:
    document = item.document
    if len(document.tokens) > tokens:
        end = document.tokens[document.sentence_starts[document.sentence_of(tokens) + 1] - 1][1]
        item = keep_mentions(item, [mention.end <= end for mention, _ in _labels(item)])
    return replace(item, borrowed=True)


def _labels(item: LabelledDocument) -> Iterator[tuple[MentionSpan, str]]:
    return zip(item.document.mentions or (), item.chains, strict=True)


def _find(name: str, corpus: Path) -> Path:
    if name != "gum":
        return Path(name)
    for folder in [corpus, *corpus.resolve().parents][:4]:
        if (folder / GUM).is_file():
            return folder / GUM
    raise InputError(
        f"{corpus}: this config also trains on GUM, expected as {GUM} in a folder above the "
        "corpus. GUM comes from github.com/amir-zeldes/gum. Give its CoNLL-U file with "
        "--set training.extra=[FILE,drills], or go without it: --set training.extra=[]."
    )
