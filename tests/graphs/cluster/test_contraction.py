from itertools import combinations

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage

from graphcoref.graphs.cluster.clusterers.contraction import Contraction
from graphcoref.graphs.cluster.policies.linkage import AverageLinkage
from graphcoref.registry import policies
from tests.tables import graph_of, groups, table_of

HALF = np.array([0.5, 0.5])


@pytest.mark.parametrize("pace", [1.0, 0.05])
@pytest.mark.parametrize("method", ["single", "average", "complete"])
@pytest.mark.parametrize("seed", range(5))
def test_linkages_equal_scipy_on_complete_graphs(seed, method, pace):
    points = np.random.default_rng(seed).random((40, 2))
    pairs = list(combinations(range(40), 2))
    distances = np.array([np.linalg.norm(points[i] - points[j]) / 2 for i, j in pairs])
    graph = graph_of(dict(zip(pairs, 1 - distances, strict=True)))
    for cut in (0.04, 0.08, 0.2):
        final = Contraction(pace=pace)(graph, policies.get(method)(), np.full(2, 1 - cut))
        expected = fcluster(linkage(distances, method), cut, "distance")
        assert groups(final.graph.labels) == groups(expected)


def test_each_kind_stops_at_its_own_threshold():
    graph = graph_of({(0, 1): 0.6, (2, 3): 0.6}, table_of([0, 0, 1, 1]))
    final = Contraction()(graph, AverageLinkage(), np.array([0.5, 0.7]))
    assert final.graph.labels.tolist() == [0, 0, 1, 2]


@pytest.mark.parametrize("growth", [0.0, 5.0])
def test_barred_mentions_never_meet_even_through_others(growth):
    scores = {(0, 1): 0.99, (0, 2): 0.9, (0, 3): 0.8}
    graph = graph_of(scores, barred=np.array([[3, 2]]))
    final = Contraction(growth=growth)(graph, AverageLinkage(), HALF)
    assert final.graph.labels.tolist() == [0, 0, 0, 1]


def test_a_star_contracts_in_few_rounds_when_clusters_may_grow():
    graph = graph_of({(0, leaf): 0.9 - leaf / 1e4 for leaf in range(1, 500)})
    steps = list(Contraction(growth=0.5).steps(graph, AverageLinkage(), HALF))
    assert len(steps[-1].graph) == 1
    assert len(steps) < 20


def test_a_clique_of_equal_scores_contracts_in_few_rounds():
    graph = graph_of(dict.fromkeys(combinations(range(128), 2), 1.0))
    steps = list(Contraction().steps(graph, AverageLinkage(), HALF))
    assert len(steps[-1].graph) == 1
    assert len(steps) < 25
