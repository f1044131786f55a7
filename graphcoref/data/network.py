"""A result as a networkx graph."""

from typing import Any

import networkx

from graphcoref.data.chains import Chains
from graphcoref.data.saved import FORMAT


def to_networkx(result: Chains) -> networkx.MultiDiGraph:
    """Chains and mentions under their ids, and documents under "document:ID".

    Edges run from an event to an entity ("argument"), from a mention to its chain ("member")
    and its document ("source"), and between mentions ("link"). Every attribute is a scalar.
    """
    graph = networkx.MultiDiGraph(format=FORMAT)

    def add_node(name: str, category: str, label: str, **attributes: Any) -> None:
        known = {key: value for key, value in attributes.items() if value is not None}
        graph.add_node(name, category=category, label=label, **known)

    for document in result.documents:
        cited = document.citation._asdict()
        add_node(f"document:{document.id}", "document", document.id, date=document.date, **cited)
    for chain in result.chains:
        add_node(
            chain.id,
            "chain",
            chain.name,
            kind=chain.kind,
            type=chain.type,
            mentions=len(chain.mentions),
            documents=len({mention.document for mention in chain.mentions}),
        )
    for mention in result.mentions:
        add_node(
            mention.id,
            "mention",
            mention.text,
            kind=mention.kind,
            type=mention.type,
            document=mention.document,
            start=int(mention.start),
            end=int(mention.end),
            confidence=float(mention.confidence),
        )
        graph.add_edge(mention.id, mention.chain, category="member")
        graph.add_edge(mention.id, f"document:{mention.document}", category="source")
    for each in result.arguments:
        evidence = len(each.evidence)
        graph.add_edge(
            each.event.id, each.entity.id, category="argument", role=each.role, evidence=evidence
        )
    for link in result.links:
        graph.add_edge(*link.mentions, category="link", score=float(link.score))
    return graph
