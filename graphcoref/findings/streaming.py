"""A result that stays on its shelves: a writer fetches each part as it comes to it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import numpy as np

from graphcoref.data import Argument, Chain, Document, Result
from graphcoref.data.accounts import Sources
from graphcoref.data.chains import Chains
from graphcoref.data.lookup import Lookup
from graphcoref.findings.layout import Groups
from graphcoref.findings.parts import Parts

Item = TypeVar("Item")


class Fetched(Sequence[Item]):
    """The items of some keys, each made when it is asked for."""

    def __init__(self, keys: np.ndarray | range, fetch: Callable[[int], Item]) -> None:
        self._keys, self._fetch = keys, fetch

    def __len__(self) -> int:
        return len(self._keys)

    def __getitem__(self, place: Any) -> Any:
        return self._fetch(int(self._keys[place]))

    def __iter__(self) -> Iterator[Item]:
        return map(self._fetch, map(int, self._keys))


class StreamedResult(Result):
    """What `assemble` gives, with sequences that cannot be changed in place of lists."""

    def __init__(self, parts: Parts) -> None:
        self.parts, count = parts, len(parts.layout.members)
        self._in_use: WeakValueDictionary[int, Chain] = WeakValueDictionary()
        self._ends = Groups(parts.role_ends().ravel(), count)
        super().__init__(
            documents=_listed(parts.document_order, parts.document),
            mentions=_listed(range(len(parts.owners)), parts.mention),
            chains=_listed(range(count), self.chain),
            arguments=_listed(range(len(parts.roles)), self._argument),
            links=_listed(range(len(parts.links)), parts.link),
            model={"name": parts.linked.model},
            stories=parts.stories,
            quotes=_listed(parts.quote_order, parts.quote),
        )

    def __post_init__(self) -> None:
        """A chain gets its arguments when it is fetched."""

    @property
    def events(self) -> list[Chain]:
        """The event chains."""
        return _listed(self.parts.layout.of_kind("event"), self.chain)

    @property
    def entities(self) -> list[Chain]:
        """The entity chains."""
        return _listed(self.parts.layout.of_kind("entity"), self.chain)

    def chain(self, label: int) -> Chain:
        """One object for as long as it is in use, since chains are told apart by identity."""
        if (chain := self._in_use.get(label)) is None:
            chain = self._in_use[label] = self.parts.chain(label)
            chain.mentions = _listed(self.parts.layout.members[label], self.parts.mention)
            chain.arguments = _listed(self._ends[label] // 2, self._argument)
        return chain

    def lookup(self) -> Lookup:
        """What the tables need, without holding mentions or chains."""
        return _StreamedLookup(self)

    def _argument(self, number: int) -> Argument:
        return self.parts.argument(number, self.chain)


class _ById(dict[str, Item]):
    """Fetches what it is asked for, and keeps nothing."""

    def __init__(self, number: Callable[[str], int], fetch: Callable[[int], Item]) -> None:
        self._number, self._fetch = number, fetch

    def __missing__(self, name: str) -> Item:
        return self._fetch(self._number(name))

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name else default


class _StreamedSources(Sources):
    def __init__(self, articles: Chains, chains: dict[str, Chain]) -> None:
        super().__init__(articles)
        self._chains = chains


class _StreamedLookup(Lookup):
    def __init__(self, result: StreamedResult) -> None:
        articles = Chains(
            list(map(_in_sentences, result.documents)), [], [], stories=result.stories
        )
        super().__init__(articles)
        self.result, self._parts, self._chain = result, result.parts, result.chain
        self.chains = _ById(self._parts.layout.label_of, result.chain)
        self.mentions = _ById(self._parts.layout.row_of, self._parts.mention)
        self._sources = _StreamedSources(articles, self.chains)

    def ranked(self, events: Iterable[Chain]) -> list[Chain]:
        layout, owners = self._parts.layout, self._parts.owners

        def keys(event: Chain) -> tuple[float, ...]:
            rows = layout.members[label := layout.label_of(event.id)]
            return label, -len(rows), -len(set(owners[rows].tolist())), -(event.importance or 0)

        columns = np.fromiter(map(keys, events), dtype=(float, 4)).T
        return _listed(columns[0, np.lexsort(columns[1:])].astype(int), self._chain)


def _in_sentences(document: Document) -> Document:
    """Tables quote whole sentences, so each can be one token."""
    spans = (((tokens[0][0], tokens[-1][1]),) for tokens in document.sentences or ())
    return replace(document, sentences=tuple(spans), parse=None)


def _listed(keys: np.ndarray | range, fetch: Callable[[int], Any]) -> Any:
    """To those who only read it, as good as a list."""
    return Fetched(keys, fetch)
