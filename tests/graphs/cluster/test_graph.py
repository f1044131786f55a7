import numpy as np
import pytest

from graphcoref.graphs.cluster.graph import EDGE_TYPES
from tests.tables import graph_of, table_of

AGENT, PATIENT = 0, 1


@pytest.fixture
def graph():
    """Events 0, 2 and 4; entity 1 is the agent of 0, and entity 3 the patient of 2."""
    table = table_of([0, 1, 0, 1, 0], [0, 0, 1, 1, 1], [(0, 1, AGENT), (2, 3, PATIENT)])
    scores = {(0, 2): 0.9, (0, 4): 0.2, (2, 4): 0.6, (1, 3): 0.7}
    return graph_of(scores, table, sums={"weight": np.arange(5.0)})


def test_contraction_merges_parallel_edges_and_adds_up_nodes(graph):
    merged = graph.contract(np.array([[0, 2]]))
    assert merged.labels.tolist() == [0, 1, 0, 2, 3]
    assert merged.edges.pairs.tolist() == [[0, 3], [1, 2]]
    edges = merged.edges
    assert (edges.lowest[0], edges.mean[0], edges.highest[0]) == pytest.approx((0.2, 0.4, 0.6))
    assert merged.sums["weight"].tolist() == [2, 1, 3, 4]
    assert len(graph) == 5


def test_a_merged_event_has_the_arguments_and_documents_of_both(graph):
    heterograph = graph.contract(np.array([[0, 2]])).heterograph()
    assert [heterograph.num_nodes(kind) for kind in ("event", "entity", "document")] == [2, 2, 2]
    assert heterograph.successors(0, "agent").tolist() == [0]
    assert heterograph.successors(0, "patient").tolist() == [1]
    assert heterograph.successors(0, ("event", "occurs_in", "document")).tolist() == [0, 1]


def test_the_homogeneous_view_has_every_edge_in_both_directions(graph):
    view = graph.homogeneous(graph.edges.mean > 0.8)
    rows = zip(*(ends.tolist() for ends in view.edges()), view.edata["relation"], strict=True)
    edges = {(source, EDGE_TYPES[relation], target) for source, target, relation in rows}
    assert {edge for edge in edges if edge[0] == 0 or edge[2] == 0} == {
        *[(0, "corefers", 2), (2, "corefers", 0), (0, "agent", 1), (1, "agent_of", 0)],
        *[(0, "occurs_in", 5), (5, "holds", 0)],
    }
