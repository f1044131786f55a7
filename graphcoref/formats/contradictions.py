"""Refuses corrections that cannot all hold, and names them."""

from collections.abc import Collection, Mapping
from itertools import combinations, pairwise, product
from typing import NoReturn

from graphcoref.data.corrections import (
    EARLIER,
    UNPLACED,
    Corrections,
    MentionKey,
    NameRule,
    wording_key,
)
from graphcoref.errors import InputError

Term = str | MentionKey  # a name, or one mention
Worded = Mapping[str, Collection[MentionKey]]


def refuse_contradictions(corrections: Corrections, worded: Worded | None = None) -> None:
    """Raises InputError if what must be one, through any number of steps, also must not be.

    `worded` has, for each name, the mentions with that wording among those of `corrections`. It is
    known only once the articles are read.
    """
    if not corrections.cannot_link and not corrections.rules:
        return
    known = _Identities(corrections, worded or {})
    for pair in corrections.cannot_link:
        known.keep_apart(*pair, source=corrections.source_of(pair))
    for rule in corrections.rules_of("different"):
        for names in combinations(rule.names, 2):
            known.keep_apart(*names, source=rule.source)
    for rule in corrections.rules_of("rename"):
        terms: list[Term] = [*rule.names, *rule.mentions]
        for term in terms:
            known.rename(term, rule)


class _Identities:
    """A graph of names and mentions, with an edge wherever a correction makes two of them one."""

    def __init__(self, corrections: Corrections, worded: Worded) -> None:
        import networkx

        self.worded, self.graph = worded, networkx.Graph()
        self.groups = networkx.utils.UnionFind()
        self.renamed: dict[Term, tuple[Term, NameRule]] = {}
        for pair in corrections.must_link:
            self._join(*pair, corrections.source_of(pair))
        for rule in corrections.rules_of("same"):
            for one, other in combinations(rule.names, 2):
                self._join(one, other, rule.source)
            for name in rule.names:
                for mention in worded.get(name, ()):
                    self._join(mention, name, rule.source)

    def keep_apart(self, one: Term, other: Term, *, source: str) -> None:
        if _node(one) == _node(other):
            raise InputError(f"{source}: {_show(one)} cannot be kept apart from itself. Remove it.")
        if steps := self._steps(one, other, beside=source):
            both = f"{_show(one)} and {_show(other)}"
            _refuse(f"{source}: {both} cannot be linked, yet these must be: {steps}.")

    def rename(self, term: Term, rule: NameRule) -> None:
        for node in self._nodes(term):
            first, earlier = self.renamed.setdefault(self.groups[node], (term, rule))
            if earlier.to != rule.to:
                steps = self._steps(first, term, beside=rule.source)
                _refuse(
                    f'{rule.source}: {_show(term)} cannot be renamed "{rule.to}", since '
                    f'{_show(first)} is renamed "{earlier.to}"{_cite(earlier.source, rule.source)}'
                    + (f", and these are one: {steps}." if steps else ".")
                )

    def _join(self, one: Term, other: Term, source: str) -> None:
        shown = {_node(term): _show(term) for term in (one, other)}
        self.graph.add_edge(_node(one), _node(other), shown=shown, source=source)
        self.groups.union(*shown)

    def _nodes(self, term: Term) -> list[Term]:
        """A mention; or a name, with the mentions that it speaks for."""
        return [_node(term), *(self.worded.get(term, ()) if isinstance(term, str) else ())]

    def _steps(self, one: Term, other: Term, *, beside: str) -> str:
        """The corrections that lead from one term to the other; "" if none do."""
        import networkx

        for start, end in product(self._nodes(one), self._nodes(other)):
            if start != end and self.groups[start] == self.groups[end]:
                path = pairwise(networkx.shortest_path(self.graph, start, end))
                edges = ((left, right, self.graph.edges[left, right]) for left, right in path)
                return "; ".join(
                    f"{edge['shown'][left]} and {edge['shown'][right]}"
                    + _cite(edge["source"], beside)
                    for left, right, edge in edges
                )
        return ""


def _node(term: Term) -> Term:
    return wording_key(term) if isinstance(term, str) else term


def _show(term: Term) -> str:
    return f'"{term}"' if isinstance(term, str) else str(term)


def _cite(source: str, beside: str) -> str:
    """Where a correction was given, without the file that the message begins with."""
    place = source.removeprefix(beside.rpartition(", ")[0] + ", ")
    return "" if place == UNPLACED else f" ({place})"


def _refuse(contradiction: str) -> NoReturn:
    remedy = "Remove one of these corrections."
    if EARLIER in contradiction:
        remedy = "Remove the new one, or overrule the earlier with `index correct --replace`."
    raise InputError(f"{contradiction} {remedy}")
