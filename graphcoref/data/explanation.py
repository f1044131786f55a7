"""Why two mentions are in one chain, or what they have in common if they are not."""

from dataclasses import dataclass
from itertools import pairwise

import networkx

from graphcoref.data.chains import Chain, Chains, Link, Mention
from graphcoref.errors import InputError


@dataclass(frozen=True)
class SharedArgument:
    """An entity that takes part in both events, or an event in which both entities do."""

    chain: Chain
    roles: tuple[str, str]  # beside the first mention, and beside the second


@dataclass(frozen=True, repr=False)
class Explanation:
    """`links[i]` joins `path[i]` and `path[i + 1]`; both are empty if no links join the two."""

    first: Mention
    second: Mention
    path: tuple[Mention, ...]
    links: tuple[Link, ...]
    shared_arguments: tuple[SharedArgument, ...]

    @property
    def corefer(self) -> bool:
        """Whether the two are in one chain."""
        return self.first.chain == self.second.chain

    @property
    def score(self) -> float | None:
        """The score of the weakest link on the path."""
        return min((link.score for link in self.links), default=None)

    def __repr__(self) -> str:
        first, second = self.first, self.second
        verdict = (
            f"are both in chain {first.chain}"
            if self.corefer
            else f"are in different chains, {first.chain} and {second.chain}"
        )
        lines = [f"{_quote(first)} and {_quote(second)} {verdict}."]
        for link, (left, right) in zip(self.links, pairwise(self.path), strict=True):
            lines.append(f"  {link.score:.2f}  {_quote(left)} - {_quote(right)}")
        shared = [
            f"{each.chain.name} ({' / '.join(dict.fromkeys(each.roles))})"
            for each in self.shared_arguments
        ]
        noun = "arguments" if first.kind == "event" else "events"
        return "\n".join([*lines, f"Shared {noun}: {', '.join(shared) or 'none'}."])


def explain(result: Chains, first: Mention | str, second: Mention | str) -> Explanation:
    """Follows the result's links from one mention to the other."""
    mentions = {mention.id: mention for mention in result.mentions}
    start, end = _find(first, mentions), _find(second, mentions)
    tree = networkx.Graph()
    tree.add_nodes_from([start.id, end.id])
    for link in result.links:
        if all(mentions[name].chain == start.chain for name in link.mentions):
            tree.add_edge(*link.mentions, link=link)
    joined = networkx.has_path(tree, start.id, end.id)
    path = networkx.shortest_path(tree, start.id, end.id) if joined else []
    return Explanation(
        start,
        end,
        path=tuple(mentions[name] for name in path),
        links=tuple(tree.edges[pair]["link"] for pair in pairwise(path)),
        shared_arguments=tuple(
            SharedArgument(chain, (role, other_role))
            for chain, role in _arguments(result, start)
            for other, other_role in _arguments(result, end)
            if other is chain
        ),
    )


def _find(wanted: Mention | str, mentions: dict[str, Mention]) -> Mention:
    found = mentions.get(wanted if isinstance(wanted, str) else getattr(wanted, "id", ""))
    if found is None or wanted not in (found, found.id):
        raise InputError(
            f"{wanted!r} is no mention of this result. Give one of `result.mentions`, or its id."
        )
    return found


def _arguments(result: Chains, mention: Mention) -> list[tuple[Chain, str]]:
    """The chains that this very mention is tied to, each with the role."""
    return [
        (argument.entity if mention.kind == "event" else argument.event, argument.role)
        for argument in result.arguments
        if any(mention.id in pair for pair in argument.evidence)
    ]


def _quote(mention: Mention) -> str:
    return f"{mention.text!r} ({mention.id} in {mention.document})"
