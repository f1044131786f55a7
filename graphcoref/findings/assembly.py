"""Turns a partition of mentions into a result: chains, links, and their findings."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import minimum_spanning_tree

from graphcoref.data import ROLES, Argument, Chain, Document, Link, Mention, MentionSpan, Result
from graphcoref.findings.describing import describe
from graphcoref.findings.names import entity_name
from graphcoref.findings.roles import attested_roles, without_strays
from graphcoref.findings.stories import group_articles
from graphcoref.model.outcome import Linking

PREFIXES = {"event": "ev", "entity": "en"}


def assemble(
    documents: Sequence[Document],
    arguments: np.ndarray,
    linking: Linking,
    *,
    order: Sequence[str],
    model: str,
    mention_numbers: np.ndarray | None = None,
    chain_numbers: np.ndarray | None = None,
    story_numbers: np.ndarray | None = None,
    names: Mapping[int, str] | None = None,
) -> Result:
    """`documents` hold the mentions in the table's order, and `arguments` is the table's.

    The result lists the documents by the ids in `order`, and names the `model`.
    The numbers (mentions,) go into each mention's id and its chain's. By default mentions count
    up in order, and each kind's chains from the longest. `story_numbers` (documents,) replaces
    what `group_articles` finds. `names` holds a user's name for the chain of some rows.
    """
    items = [(document, span) for document in documents for span in document.mentions or ()]
    labels = linking.labels.tolist()
    members = defaultdict(list)
    for row, label in enumerate(labels):
        members[label].append(row)

    chains: dict[int, Chain] = {}
    numbers: Counter[str] = Counter()
    for label, rows in sorted(members.items(), key=lambda item: -len(item[1])):
        kind = items[rows[0]][1].kind
        numbers[kind] += 1
        number = numbers[kind] if chain_numbers is None else chain_numbers[rows[0]]
        chains[label] = Chain(f"{PREFIXES[kind]}{number}", kind, name="", mentions=[])
    ids = range(1, len(labels) + 1) if mention_numbers is None else mention_numbers.tolist()
    mentions = [
        _mention(f"m{ids[row]}", *items[row], chains[label], float(linking.confidence[row]))
        for row, label in enumerate(labels)
    ]
    for mention, label in zip(mentions, labels, strict=True):
        chains[label].mentions.append(mention)

    given = {labels[row]: name for row, name in (names or {}).items()}
    for label, chain in chains.items():
        chain.name = given.get(label, "")
        if chain.kind == "entity":
            chain.name = chain.name or entity_name([items[row] for row in members[label]])
            chain.type = Counter(mention.type for mention in chain.mentions).most_common(1)[0][0]
    roles = [
        Argument(
            chains[event],
            chains[entity],
            ROLES[role],
            tuple((mentions[one].id, mentions[other].id) for one, other in pairs),
        )
        for (event, entity, role), pairs in attested_roles(arguments, labels)
    ]

    by_id = {document.id: replace(document, mentions=None) for document in documents}
    result = Result(
        documents=[by_id[name] for name in order],
        model={"name": model},
        mentions=mentions,
        chains=list(chains.values()),
        arguments=without_strays(roles),
        links=[
            Link((mentions[one].id, mentions[other].id), round(score, 4))
            for one, other, score in strongest_links(linking)
        ],
    )
    stories = group_articles(documents) if story_numbers is None else story_numbers
    describe(result, documents, stories.tolist(), {chains[label].id for label in given})
    return result


def strongest_links(linking: Linking) -> list[tuple[int, int, float]]:
    """The best-scoring tree of pairs over each chain's mentions."""
    tree = with_strongest_links(linking)
    return sorted(zip(*tree.pairs.T.tolist(), tree.scores.tolist(), strict=True))


def with_strongest_links(linking: Linking) -> Linking:
    """The same chains, with only the pairs of that tree."""
    inside = np.equal(*linking.labels[linking.pairs].T)
    shape = (len(linking.labels),) * 2
    costs = sparse.coo_array((2 - linking.scores[inside], linking.pairs[inside].T), shape=shape)
    tree = minimum_spanning_tree(costs).tocoo()
    pairs = np.column_stack([tree.row, tree.col]).astype(np.int64)
    return replace(linking, pairs=pairs, scores=(2 - tree.data).astype(np.float32))


def _mention(
    name: str, document: Document, span: MentionSpan, chain: Chain, confidence: float
) -> Mention:
    return Mention(
        id=name,
        document=document.id,
        start=span.start,
        end=span.end,
        text=document.text[span.start : span.end],
        kind=span.kind,
        chain=chain.id,
        confidence=round(confidence, 3),
        type=(span.type or "other") if span.kind == "entity" else None,
        spans=span.spans,
        status=span.status if span.kind == "event" else None,
    )
