"""GraphML, for Cytoscape, yEd, Gephi and networkx: documents, mentions and chains."""

import io
import re
from typing import Any

from graphcoref.data import Result
from graphcoref.registry import writers

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


@writers.register(".graphml")
def write_graphml(result: Result) -> str:
    """The graph of `Result.to_networkx`, without the characters that XML forbids."""
    import networkx

    graph = result.to_networkx()
    clean = networkx.MultiDiGraph(**graph.graph)
    for node, attributes in graph.nodes(data=True):
        clean.add_node(_node_id(node), **xml_safe(attributes))
    # Gephi needs edge ids that are unique in the file; networkx counts them for each pair.
    for number, (source, target, attributes) in enumerate(graph.edges(data=True)):
        clean.add_edge(_node_id(source), _node_id(target), f"edge{number}", **xml_safe(attributes))
    buffer = io.BytesIO()
    networkx.write_graphml_xml(clean, buffer)
    return buffer.getvalue().decode("utf-8")


def _node_id(name: str) -> str:
    """Spelled out, not removed, so that two ids stay two."""
    return NOT_IN_XML.sub(lambda sign: f"%{ord(sign[0]):02X}", name)


def xml_safe(attributes: dict[str, Any]) -> dict[str, Any]:
    """The attributes without the characters that XML forbids."""
    return {
        name: NOT_IN_XML.sub("", value) if isinstance(value, str) else value
        for name, value in attributes.items()
    }
