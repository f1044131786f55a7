import numpy as np
import pytest
from scipy import sparse

from graphcoref.data import ROLES
from graphcoref.graphs.candidate.columns.events import CALENDAR
from graphcoref.graphs.cluster.conflicts import conflict_sums, keep_events_apart
from graphcoref.graphs.cluster.edges import CoreferenceEdges
from graphcoref.graphs.cluster.graph import ClusterGraph
from graphcoref.graphs.table import MentionTable

AGENT = ROLES.index("agent")


def graph_of(*, days=(0, 0, 0), speech=False):
    """Three linked events, and the agents of the first two."""
    columns = {name: np.zeros((5, 1), np.uint64) for name in CALENDAR}
    columns["days"][:3, 0] = days
    columns |= {
        "kind": np.array([0, 0, 0, 1, 1]),
        "document": np.zeros(5, int),
        "published": np.zeros(5, int),
        "speech": np.full(5, speech),
    }
    table = MentionTable(
        columns, np.array([[0, 3, AGENT], [1, 4, AGENT]]), sparse.csr_array((1, 1))
    )
    edges = CoreferenceEdges.of_pairs(np.array([[0, 1], [0, 2], [1, 2]]), np.ones(3, np.float32))
    barred = np.empty((0, 2), int)
    return ClusterGraph.of_mentions(table, edges, barred=barred, sums=conflict_sums(table))


def allowed(graph):
    return keep_events_apart(graph, np.ones(len(graph.edges))).tolist()


@pytest.mark.parametrize(
    ("days", "expected"), [((0b01, 0b10, 0), [0, 1, 1]), ((0b01, 0b11, 0b10), [1, 0, 1])]
)
def test_events_are_kept_apart_only_if_both_have_days_and_share_none(days, expected):
    assert allowed(graph_of(days=days)) == expected


def test_an_undated_mention_is_no_bridge_between_two_days():
    assert allowed(graph_of(days=(0b01, 0b10, 0)).contract(np.array([[0, 2]]))) == [0]


def test_two_statements_may_merge_once_their_speakers_have():
    graph = graph_of(speech=True)
    assert allowed(graph) == [0, 1, 1]
    assert allowed(graph.contract(np.array([[3, 4]]))) == [1, 1, 1]
    assert allowed(graph_of(speech=False)) == [1, 1, 1]
