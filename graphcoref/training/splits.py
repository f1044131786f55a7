"""Chooses the labelled documents to train on and to tune on."""

import random
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

import numpy as np

from graphcoref.collection.resolver import content_key
from graphcoref.config.schema import Training
from graphcoref.data import LabelledDocument, MentionSpan
from graphcoref.data.labels import text_digest
from graphcoref.errors import ConfigError, InputError, suggest
from graphcoref.evaluation import get_protocol, load_corpus, validated_only
from graphcoref.evaluation.corpora.frames import FramedDocument
from graphcoref.evaluation.corpus import is_validated, keep_mentions
from graphcoref.evaluation.groups import group_by
from graphcoref.evaluation.protocols import ECBPLUS, has_splits
from graphcoref.graphs.cluster.graph import components
from graphcoref.legacy.synthetic import synthetic_briefs, synthetic_names
from graphcoref.training.cache import digest
from graphcoref.training.extras import (
    SYNTHETIC,
    find_extra,
    read_extra,
    read_frames,
    read_labelled_news,
    read_shootings,
)

DEV_SHARE = 0.2


@dataclass(frozen=True)
class Splits:
    """Labelled documents. No chain crosses from one `topic` to another, or hardly any."""

    train: list[LabelledDocument]
    dev: list[LabelledDocument]
    extra: list[LabelledDocument]  # more to train on, from other corpora
    names: Sequence[LabelledDocument] = ()  # synthetic data for the detector alone
    briefs: Sequence[LabelledDocument] = ()  # synthetic data for the scorer and the policy
    extra_dev: Sequence[LabelledDocument] = ()  # tunes thresholds and confidence too
    test_topics: Collection[str] = ()
    frames: Sequence[FramedDocument] = ()  # for roles and status alone

    @property
    def fingerprint(self) -> str:
        """A digest of all the documents."""
        parts = (self.train, self.dev, self.extra, self.names, self.briefs, self.extra_dev)
        return digest(*map(fingerprint, parts))


def fingerprint(corpus: Sequence[LabelledDocument]) -> str:
    """A digest of documents and their labels."""
    return digest(
        [(content_key(item.document), item.chains, item.topic, item.named) for item in corpus]
    )


def load_splits(path: str | Path | None, settings: Training) -> Splits:
    """The documents that `training.splits` names, and the rest of the corpus at `path` as usual.

    ECB+ has its protocol's splits. Of any other corpus, a fifth is set aside as dev.
    """
    parts = _named_parts(path, settings)
    files = settings.splits.train
    place = Path(path or (files[0] if files else "."))
    if not parts["dev"]:
        parts["train"], parts["dev"] = _set_dev_aside(parts["train"])
    train, dev = parts["train"], list(map(validated_only, parts["dev"]))
    if not train or not dev:
        raise InputError(
            f"{place}: too few labelled documents to train and tune on. Give at least two, "
            'each with "mentions" that have a "chain".'
        )
    train = _with_linked_only(train) if settings.unvalidated else list(map(validated_only, train))

    extra: list[LabelledDocument] = []
    extra_dev: list[LabelledDocument] = []
    for name in settings.extra:
        if name in (*SYNTHETIC, "frames") or (file := find_extra(name, place)) is None:
            continue
        if name == "news":
            own, own_dev = read_labelled_news(file, train)
            # Users get the spans of the labelled news: without articles and prepositions.
            train = [replace(item, borrowed=item.corpus == ECBPLUS) for item in train]
        elif name == "gvc":
            own, own_dev = read_shootings(file)
        else:
            own, own_dev = with_topics(read_extra(name, file, tokens=settings.extra_tokens)), []
        extra += own
        extra_dev += own_dev
    synthetic = not set(SYNTHETIC).isdisjoint(settings.extra)
    names, briefs = (synthetic_names(), synthetic_briefs()) if synthetic else ([], [])
    file = find_extra("frames", place) if "frames" in settings.extra else None
    frames = read_frames(file, extra) if file else []
    return Splits(train, dev, extra, names, briefs, extra_dev, named_topics(parts["test"]), frames)


def _named_parts(path: str | Path | None, settings: Training) -> dict[str, list[LabelledDocument]]:
    """Train, dev and test. Dev is empty if nothing says what it is."""
    corpus = _read(path, name="") if path else []
    known = named_topics(corpus)
    named = {split: set(names) & known for split, names in settings.splits}
    parts: dict[str, list[LabelledDocument]] = {split: [] for split in named}
    for split, names in settings.splits:
        for name in (name for name in names if name not in known):
            if not Path(name).exists():
                raise ConfigError(
                    f'the {split} split names "{name}", which is no file and no topic of the '
                    f"corpus. {suggest(name, known) if known else 'Check the path.'}"
                )
            parts[split] += _read(name, name=name)
    if twice := [t for t, uses in Counter(chain(*named.values())).items() if uses > 1]:
        raise ConfigError(f'the topic "{twice[0]}" is in two splits. Keep it in one.')

    protocol, taken = get_protocol(settings.protocol), set(chain(*named.values()))
    rest = [item for item in corpus if item.topic not in taken]
    for split, part in parts.items():
        if named[split]:
            part += protocol.usable([item for item in corpus if item.topic in named[split]])
        elif has_splits(corpus):
            part += protocol.split(rest, split)
        elif split == "train":
            part += rest
    # A text that is held out is not trained on, whichever file it came in.
    held = {text_digest(item.document.text) for item in parts["dev"] + parts["test"]}
    if not has_splits(corpus) or any(names for _, names in settings.splits):
        parts["train"] = [i for i in parts["train"] if text_digest(i.document.text) not in held]
    return parts


def _read(path: str | Path, *, name: str) -> list[LabelledDocument]:
    """A corpus's labelled documents. With a `name`, its chains and ids cannot meet another's."""
    corpus = with_topics([item for item in load_corpus(path) if item.document.mentions])
    if corpus and has_splits(corpus):
        corpus = [replace(item, corpus=ECBPLUS) for item in corpus]
    if not name:
        return corpus
    return [
        replace(
            item,
            document=replace(item.document, id=f"{name}/{item.document.id}"),
            chains=tuple(f"{name}/{label}" for label in item.chains),
            corpus=item.corpus or name,
        )
        for item in corpus
    ]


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
    spread = Counter(label for item in corpus for label in set(item.chains))
    return [
        keep_mentions(
            item, [spread[c] > 1 or is_validated(item, m.start) for m, c in _labels(item)]
        )
        for item in corpus
    ]


def _labels(item: LabelledDocument) -> Iterator[tuple[MentionSpan, str]]:
    return zip(item.document.mentions or (), item.chains, strict=True)
