"""The named protocols. Scores from different protocols cannot be compared."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from graphcoref.data import KINDS, LabelledDocument
from graphcoref.errors import ConfigError, suggest
from graphcoref.evaluation.corpus import keep_mentions


def _topics(numbers: Iterable[int]) -> frozenset[str]:
    return frozenset(map(str, numbers))


_ALL = _topics(range(1, 46))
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
    lone_mentions: bool = True  # False leaves out those that stand in no relation of ECB+

    def split(self, corpus: Sequence[LabelledDocument], name: str) -> list[LabelledDocument]:
        """The documents of "train", "dev" or "test" that have a validated sentence.

        They keep their mentions in other sentences; see `validated_only`. A corpus without the
        topics of ECB+ has no splits, and all of it is returned for each name.
        """
        if name not in self.topics:
            raise ConfigError(f'Unknown split "{name}". {suggest(name, self.topics)}')
        usable = [labelled for labelled in corpus if labelled.validated != frozenset()]
        if not has_splits(corpus):
            return usable
        chosen = [labelled for labelled in usable if labelled.topic in self.topics[name]]
        return chosen if self.lone_mentions else list(map(_without_lone_mentions, chosen))

    @property
    def conditions(self) -> list[str]:
        """The protocol in a few phrases."""
        mentions = {
            "gold": "gold mentions",
            "detected": "detected mentions",
            "hddcrp": "HDDCRP's predicted mentions",
        }
        return [
            mentions[self.mentions],
            *(["those not in the key dropped"] if self.drop_spurious else []),
            *(["key of Yang et al. 2015"] if self.yang_key else []),
            *([] if self.lone_mentions or self.yang_key else ["those in no relation left out"]),
            "singletons kept" if self.singletons else "singletons removed",
            *(["gold sub-topics"] if self.subtopics else []),
        ]


def has_splits(corpus: Sequence[LabelledDocument]) -> bool:
    """Whether the corpus is divided into the topics of ECB+."""
    return all(labelled.topic in _ALL for labelled in corpus)


def _without_lone_mentions(labelled: LabelledDocument) -> LabelledDocument:
    # The reader names a lone mention's chain after its markable, as in "1_1ecb/m19".
    own = f"{labelled.document.id}/m"
    return keep_mentions(labelled, [not chain.startswith(own) for chain in labelled.chains])


_GOLD = Protocol(name="gold-mentions", topics=_STANDARD)
_CORE = replace(_GOLD, name="core", kinds=("event",), within_document=True)
# Without lone mentions, dev has just the 775 and 8,939 event pairs of the thesis's Table 5.2.
_TANNER = replace(
    _CORE,
    name="tanner",
    topics=_THESIS,
    mentions="hddcrp",
    subtopics=True,
    yang_key=True,
    lone_mentions=False,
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
        replace(_TANNER, name="tanner-gold", mentions="gold"),
    )
}


def get_protocol(name: str) -> Protocol:
    """The protocol of that name."""
    if name not in PROTOCOLS:
        raise ConfigError(f'Unknown protocol "{name}". {suggest(name, PROTOCOLS)}')
    return PROTOCOLS[name]
