"""The named protocols. Scores from different protocols cannot be compared."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from graphcoref.data import KINDS, LabelledDocument
from graphcoref.errors import ConfigError, suggest
from graphcoref.evaluation.corpus import keep_mentions


def _topics(numbers: Iterable[int]) -> frozenset[str]:
    return frozenset(map(str, numbers))


ECBPLUS = "ecbplus"
_ARTICLE = re.compile(r"([0-9]+)_[0-9]+ecb(?:plus)?(?:\.xml)?")
_DEV = _topics([2, 5, 12, 18, 21, 23, 34, 35])
_STANDARD = {"train": _topics(range(1, 36)) - _DEV, "dev": _DEV, "test": _topics(range(36, 46))}
_THESIS = {
    "train": _topics(range(1, 23)),
    "dev": _topics(range(23, 26)),
    "test": _topics(range(26, 46)),
}


@dataclass(frozen=True, kw_only=True)
class Protocol:
    """What a model is given, and what is scored."""

    name: str
    topics: Mapping[str, frozenset[str]]  # the ECB+ topics of each split
    kinds: tuple[str, ...] = KINDS
    mentions: Literal["gold", "detected", "hddcrp"] = "gold"
    singletons: bool = True
    subtopics: bool = False  # each gold sub-topic is resolved alone
    within_document: bool = False  # also score the chains cut at document borders
    yang_key: bool = False  # the test key is that of Yang et al. 2015
    drop_spurious: bool = False  # response mentions that the key lacks are not scored
    repeated: bool = False  # the key keeps only mentions with a partner in their own document
    labels: Literal["all", "related", "cross-document"] = "all"  # the mentions of ECB+ that count

    def split(self, corpus: Sequence[LabelledDocument], name: str) -> list[LabelledDocument]:
        """The documents of "train", "dev" or "test" that have a validated sentence.

        They keep the mentions that `labels` counts, in any sentence; see `validated_only`. A corpus
        other than ECB+ has no splits, and all of it is returned for each name.
        """
        if name not in self.topics:
            raise ConfigError(f'unknown split "{name}". {suggest(name, self.topics)}')
        if has_splits(corpus):
            corpus = [item for item in corpus if item.topic in self.topics[name]]
        return self.usable(corpus)

    def usable(self, corpus: Sequence[LabelledDocument]) -> list[LabelledDocument]:
        """The documents that have a validated sentence, with the mentions that count."""
        if has_splits(corpus):
            corpus = list(map(self._counted, corpus))
        return [labelled for labelled in corpus if labelled.validated != frozenset()]

    def _counted(self, labelled: LabelledDocument) -> LabelledDocument:
        if self.labels == "all":
            return labelled
        # The reader names a chain inside an article "1_1ecb/r7", and a lone mention's "1_1ecb/m19".
        dropped = labelled.document.id + ("/m" if self.labels == "related" else "/")
        mentions = zip(labelled.document.mentions or (), labelled.chains, strict=True)
        wanted = [m.kind in self.kinds and not chain.startswith(dropped) for m, chain in mentions]
        kept = keep_mentions(labelled, wanted)
        return kept if self.labels == "related" else replace(kept, validated=None)

    @property
    def conditions(self) -> list[str]:
        """The protocol in a few phrases."""
        mentions = {
            "gold": "gold mentions",
            "detected": "detected mentions",
            "hddcrp": "HDDCRP's predicted mentions",
        }
        labels = {
            "all": [],
            "related": ["only those in a coreference relation"],
            "cross-document": ["only those in a cross-document relation, in any sentence"],
        }
        return [
            mentions[self.mentions],
            *(["those not in the key dropped"] if self.drop_spurious else []),
            *(["key of Yang et al. 2015"] if self.yang_key else []),
            *(["only its mentions with a partner in their own document"] if self.repeated else []),
            *([] if self.yang_key else labels[self.labels]),
            "singletons kept" if self.singletons else "singletons removed",
            *(["gold sub-topics"] if self.subtopics else []),
        ]


def has_splits(corpus: Sequence[LabelledDocument]) -> bool:
    """Whether the corpus is ECB+, in any format: its articles' names and topics say so."""
    names = (_ARTICLE.fullmatch(labelled.document.id) for labelled in corpus)
    return all(name and name[1] == item.topic for name, item in zip(names, corpus, strict=True))


_GOLD = Protocol(name="gold-mentions", topics=_STANDARD)
_CORE = replace(_GOLD, name="core", kinds=("event",), within_document=True)
# These labels give just the 775 and 8,939 dev pairs of events in the thesis's Table 5.2.
_TANNER_PAIRS = Protocol(
    name="tanner-pairs", topics=_THESIS, subtopics=True, within_document=True, labels="related"
)
# And these give the test topics just the 3,290 mentions and 486 chains of Yang et al.'s key.
_TANNER = replace(
    _TANNER_PAIRS,
    name="tanner",
    kinds=("event",),
    mentions="hddcrp",
    yang_key=True,
    labels="cross-document",
)

PROTOCOLS = {
    protocol.name: protocol
    for protocol in (
        _GOLD,
        replace(_GOLD, name="no-singletons", singletons=False),
        replace(_GOLD, name="end-to-end", mentions="detected", singletons=False),
        _CORE,
        _TANNER,
        replace(_TANNER, name="tanner-filtered", drop_spurious=True),
        replace(_TANNER, name="tanner-repeated", drop_spurious=True, repeated=True),
        replace(_TANNER, name="tanner-gold", mentions="gold"),
        _TANNER_PAIRS,
    )
}


def get_protocol(name: str) -> Protocol:
    """The protocol of that name."""
    if name not in PROTOCOLS:
        raise ConfigError(f'unknown protocol "{name}". {suggest(name, PROTOCOLS)}')
    return PROTOCOLS[name]
