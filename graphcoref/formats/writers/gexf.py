"""GEXF for Gephi: the chains alone, joined by their roles."""

import io
from collections import defaultdict

from graphcoref.data import Result
from graphcoref.data.lookup import Lookup
from graphcoref.data.saved import FORMAT
from graphcoref.formats.writers.graphml import xml_safe
from graphcoref.registry import writers


@writers.register(".gexf")
def write_gexf(result: Result) -> str:
    """One edge runs from an event to each participant, since Gephi would merge parallel ones."""
    import networkx

    graph, lookup = networkx.DiGraph(name=FORMAT), Lookup(result)
    for chain in result.chains:
        story = lookup.story_of(chain)
        first_day, last_day = map(str, chain.date) if chain.date else (None, None)
        attributes = {
            "label": chain.name,
            "kind": chain.kind,
            "type": chain.type,
            "status": chain.status,
            "first_day": first_day,
            "last_day": last_day,
            "story": story and story.id,
            "importance": chain.importance and float(chain.importance),
            "mentions": len(chain.mentions),
            "articles": len(lookup.reports(chain)),
        }
        known = {name: value for name, value in attributes.items() if value is not None}
        graph.add_node(chain.id, **xml_safe(known))
    pairs = defaultdict(list)
    for argument in result.arguments:
        pairs[argument.event.id, argument.entity.id].append(argument)
    for pair, arguments in pairs.items():
        roles = ", ".join(argument.role for argument in arguments)
        graph.add_edge(*pair, label=roles, weight=sum(len(each.evidence) for each in arguments))
    buffer = io.BytesIO()
    networkx.write_gexf(graph, buffer)
    return buffer.getvalue().decode("utf-8")
