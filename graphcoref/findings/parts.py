"""A result in parts. It is worked out an article, an entity and a story at a time."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, Protocol

import numpy as np

from graphcoref.data import KINDS, ROLES, Argument, Chain, Document, Link, Mention, Quote, Story
from graphcoref.findings.articles import read_article
from graphcoref.findings.denials import partly_negated
from graphcoref.findings.describing import Describer, describe_story
from graphcoref.findings.importance import Event
from graphcoref.findings.layout import Groups, Layout
from graphcoref.findings.links import with_strongest_links
from graphcoref.findings.roles import attested_roles, without_strays
from graphcoref.model.outcome import Linking
from graphcoref.progress import track


class Shelf(Protocol):
    """Where parts are kept by number: a dict, or a file."""

    def __getitem__(self, key: int, /) -> Any: ...

    def __setitem__(self, key: int, value: Any, /) -> None: ...


@dataclass(frozen=True)
class Linked:
    """What a result is made from. The numbers (mentions,) and (documents,) go into ids."""

    documents: Sequence[Document]  # they hold the mentions in the table's order
    arguments: np.ndarray  # the table's
    linking: Linking
    order: Sequence[str]  # the documents' ids, as the result lists them
    model: str
    mention_numbers: np.ndarray | None = None
    chain_numbers: np.ndarray | None = None
    story_numbers: np.ndarray | None = None
    names: Mapping[int, str] = field(default_factory=dict)  # a user's, for the chains of some rows


class Parts:
    """Mentions, chains and quotes lie on shelves. A chain there has no mentions or arguments."""

    def __init__(self, linked: Linked, shelf: Callable[[], Shelf] = dict) -> None:
        self.linked, self._notes, self._chains, self._quotes = linked, shelf(), shelf(), shelf()
        bare, sizes, kinds, negated = _survey(linked.documents)
        self.layout = layout = Layout(
            linked.linking.labels, kinds, linked.mention_numbers, linked.chain_numbers
        )
        self.owners = np.arange(len(bare)).repeat(sizes)  # each mention's document
        places = {document.id: number for number, document in enumerate(bare)}
        self.document_order = np.array([places[name] for name in linked.order], dtype=int)
        self._names = {layout.chain_id(layout.labels[r]): name for r, name in linked.names.items()}
        numbers = None if linked.story_numbers is None else linked.story_numbers.tolist()
        self._describer = Describer(bare, numbers)

        self.quote_order = self._read_articles(sizes, negated)
        for label in track(layout.of_kind("entity").tolist(), "Naming entities"):
            chain = self._new_chain(label, "entity")
            self._describer.entity(chain, self._notes_of(label))
            self._chains[label] = chain
        self._by_event = Groups(layout.labels[linked.arguments[:, 0]], len(layout.members))
        self._evidence = np.full(len(linked.arguments), -1)  # the first row of each row's role
        self.stories = list(self._tell_stories())
        self._attesting, self.roles = _ranked(self._evidence)
        tree = with_strongest_links(linked.linking)
        order = np.lexsort(tree.pairs.T[::-1])
        self.links, self._scores = tree.pairs[order], tree.scores[order]

    def document(self, number: int) -> Document:
        """With its story, and without its mentions."""
        found, own = self._describer.documents[number], self.linked.documents[number]
        return replace(own, mentions=None, story=found.story, copy_of=found.copy_of)

    def mention(self, row: int) -> Mention:
        """With its chain and speaker."""
        return self._notes[row].mention

    def chain(self, label: int) -> Chain:
        """With its findings."""
        return self._chains[label]

    def quote(self, number: int) -> Quote:
        """One of those in `quote_order`."""
        return self._quotes[number]

    def link(self, number: int) -> Link:
        """One of `links`."""
        one, other = map(self.layout.mention_id, self.links[number].tolist())
        return Link((one, other), round(self._scores.item(number), 4))

    def argument(self, number: int, chain: Callable[[int], Chain]) -> Argument:
        """One of `roles`, between the chains that `chain` gives for their labels."""
        return self._argument(self._attesting[self.roles[number]], chain)

    def role_ends(self) -> np.ndarray:
        """The labels (roles, 2) of each role's event and entity."""
        firsts = self._attesting[self.roles.firsts()]
        return self.layout.labels[self.linked.arguments[firsts, :2]]

    def _read_articles(self, sizes: np.ndarray, negated: np.ndarray) -> np.ndarray:
        """Shelves the notes and the quotes, and returns the order of these."""
        layout, owners = self.layout, list[int]()
        contested = set(map(layout.chain_id, partly_negated(layout.labels, negated)))
        ends = pairwise([0, *sizes.cumsum().tolist()])
        for number, (first, stop) in enumerate(track(ends, "Findings", total=len(sizes))):
            places = zip(
                map(layout.mention_id, range(first, stop)),
                map(layout.chain_id, layout.labels[first:stop].tolist()),
                self.linked.linking.confidence[first:stop].tolist(),
                strict=True,
            )
            document = self.linked.documents[number]
            notes, quotes = read_article(document, places, contested=contested, renamed=self._names)
            for row, note in enumerate(notes, first):
                self._notes[row] = note
            for quote in quotes:
                self._quotes[len(owners)] = quote
                owners.append(number)
        return self.document_order.argsort()[np.array(owners, dtype=int)].argsort(kind="stable")

    def _tell_stories(self) -> Iterator[Story]:
        """An event is listed by the story that has most of its mentions."""
        labels, documents = defaultdict(list), self._describer.documents
        for label in self.layout.of_kind("event").tolist():
            owners = self.owners[self.layout.members[label]].tolist()
            [(home, _)] = Counter(documents[owner].story for owner in owners).most_common(1)
            labels[home].append(label)
        for name, articles in track(self._describer.stories().items(), "Stories"):
            events = [self._event(label, name) for label in labels[name]]
            yield describe_story(name, articles, events)
            for label, (chain, _, _) in zip(labels[name], events, strict=True):
                chain.mentions, chain.arguments = [], []
                self._chains[label] = chain

    def _event(self, label: int, home: str) -> Event:
        chain, tellings = self._new_chain(label, "event"), self._notes_of(label)
        chain.mentions = [each.mention for each in tellings]
        if len(rows := self._by_event[label]):
            attested = attested_roles(self.linked.arguments[rows], self.layout.labels)
            found = {
                self._argument(rows[own], lambda x: chain if x == label else self.chain(x)): own
                for _, own in attested
            }
            chain.arguments = without_strays(list(found))
            for own in (rows[found[argument]] for argument in chain.arguments):
                self._evidence[own] = own[0]
        return self._describer.event(
            chain, tellings, home, lambda name: self.chain(self.layout.label_of(name))
        )

    def _argument(self, rows: np.ndarray, chain: Callable[[int], Chain]) -> Argument:
        layout, cells = self.layout, self.linked.arguments[rows].tolist()
        event, entity, role = cells[0]
        evidence = tuple((layout.mention_id(x), layout.mention_id(y)) for x, y, _ in cells)
        ends = chain(layout.labels.item(event)), chain(layout.labels.item(entity))
        return Argument(*ends, ROLES[role], evidence)

    def _new_chain(self, label: int, kind: str) -> Chain:
        name = self.layout.chain_id(label)
        return Chain(name, kind, self._names.get(name, ""), mentions=[])

    def _notes_of(self, label: int) -> list[Any]:
        return [self._notes[row] for row in self.layout.members[label].tolist()]


def _survey(
    documents: Sequence[Document],
) -> tuple[list[Document], np.ndarray, np.ndarray, np.ndarray]:
    """The bare documents and their sizes; each mention's kind, and whether it negates an event."""
    bare, sizes, kinds, negated = [], [], bytearray(), bytearray()
    for document in documents:
        spans = document.mentions or ()
        bare.append(replace(document, sentences=None, parse=None, mentions=None))
        sizes.append(len(spans))
        kinds.extend(KINDS.index(span.kind) for span in spans)
        negated.extend(span.kind == "event" and span.status == "negated" for span in spans)
    return bare, np.array(sizes, dtype=int), np.array(kinds), np.array(negated)


def _ranked(evidence: np.ndarray) -> tuple[np.ndarray, Groups]:
    """The argument rows that attest a role, and these by role, the best attested first."""
    rows = np.flatnonzero(evidence >= 0)
    _, roles, counts = np.unique(evidence[rows], return_inverse=True, return_counts=True)
    return rows, Groups((-counts).argsort(kind="stable").argsort()[roles])
