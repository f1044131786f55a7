"""Disputes: events that one source denies and another does not, or whose figures differ."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations, product
from math import inf
from typing import NamedTuple

from graphcoref.data.chains import Chain, Chains, Mention
from graphcoref.data.documents import Document
from graphcoref.data.facts import Figure
from graphcoref.data.numbers import spell_figure

ROUGHLY = 0.1  # "about 200" allows this share more or less


class Account(NamedTuple):
    """What one source says of an event: its status, or a figure such as "12 people"."""

    claim: str
    mention: Mention
    speaker: Chain | None  # None if the article says it in its own voice
    document: Document


class Dispute(NamedTuple):
    """An event with each source's account of it."""

    event: Chain
    about: str  # "status" or "figures"
    accounts: list[Account]


def disputes(result: Chains) -> list[Dispute]:
    """The result's disputes, the most important event first."""
    sources = Sources(result)
    events = sorted(result.events, key=lambda event: -(event.importance or 0))
    return [dispute for event in events for dispute in sources.disputes(event)]


class Sources:
    """Who says what. A source is a speaker, or else an article with its copies."""

    def __init__(self, result: Chains) -> None:
        self._documents = {document.id: document for document in result.documents}
        self._chains = {chain.id: chain for chain in result.chains}

    def disputes(self, event: Chain) -> Iterator[Dispute]:
        """One event's disputes. Nobody is in dispute with themselves."""
        if event.status == "disputed":
            said = self._accounts([(each.status, each) for each in event.mentions if each.status])
            if len({self._source(each.mention) for each in said}) > 1:
                yield Dispute(event, "status", said)
        mentions = {mention.id: mention for mention in event.mentions}
        given: dict[object, dict[str, list[Figure]]] = defaultdict(lambda: defaultdict(list))
        for figure in event.figures:
            mention = mentions[figure.mention]
            if mention.status != "negated":
                # Two months' reports give two figures for like events, and neither is disputed.
                story = self._documents[mention.document].story
                given[story, figure.of][self._source(mention)].append(figure)
        for by_source in filter(_differ, given.values()):
            figures = [figure for own in by_source.values() for figure in own]
            claims = [(spell_figure(x.value, x.of, x.bound), mentions[x.mention]) for x in figures]
            yield Dispute(event, "figures", self._accounts(claims))

    def _accounts(self, claims: list[tuple[str, Mention]]) -> list[Account]:
        """Each source's claim once, with like claims together."""
        accounts: dict[tuple[str, str], Account] = {}
        for claim, mention in sorted(claims, key=lambda each: each[0]):
            speaker, document = (
                self._chains.get(mention.speaker or ""),
                self._documents[mention.document],
            )
            accounts.setdefault(
                (claim, self._source(mention)), Account(claim, mention, speaker, document)
            )
        return list(accounts.values())

    def _source(self, mention: Mention) -> str:
        original = self._documents[mention.document].copy_of or mention.document
        return mention.speaker or f"document:{original}"


def _differ(by_source: Mapping[str, list[Figure]]) -> bool:
    """Whether two sources share no value. "From 7.9 to 7.7" and "to 7.7" do share one."""
    ranges = {frozenset(map(_range, own)) for own in by_source.values()}
    return any(
        not any(a[0] <= b[1] and b[0] <= a[1] for a, b in product(one, other))
        for one, other in combinations(ranges, 2)
    )


def _range(figure: Figure) -> tuple[float, float]:
    value, slack = figure.value, ROUGHLY * abs(figure.value) * (figure.bound == "about")
    return (
        -inf if figure.bound == "at most" else value - slack,
        inf if figure.bound == "at least" else value + slack,
    )
