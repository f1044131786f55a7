import random
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from pytest import approx
from scipy.cluster.hierarchy import fcluster, linkage

from graphcoref.config import load_config
from graphcoref.errors import ConfigError
from graphcoref.graphs.cluster.policies.linkage import SingleLinkage
from graphcoref.model.model import Model
from graphcoref.papers.clustering.connected import Connected, greedy_clusters
from graphcoref.papers.clustering.thesis import ThesisNeuralClustering
from graphcoref.papers.clustering.two_pass import TwoPass
from graphcoref.papers.recipes.neural_clustering import draw_merges, make_pools, subsets
from graphcoref.papers.recipes.thresholds import tune_thresholds
from graphcoref.training.scoring import Scored
from tests.papers.helpers import batch_of, parsed
from tests.tables import graph_of, groups, table_of

PIPELINE = "clusterer.recipe=pipeline"
HALF = np.array([0.5, 0.5])


def scored(graph, chains):
    return Scored(graph.table, graph.edges, chains, *np.full((2, len(chains)), ""))


def complete(count, scores, rest=0.01):
    return dict.fromkeys(combinations(range(count), 2), rest) | scores


def three_stories():
    """The first two articles have a cosine of 3/4, and 1/4 with the third."""
    texts = ("hit>0/x a>0 b>0 c>0", "hit>0/x a>0 b>0 struck>0/x", "hit>0/y d>0 e>0 f>0")
    return batch_of(*(parsed(str(n), text) for n, text in enumerate(texts))).table


def test_neural_clustering_sees_the_four_features_of_section_4_4_2():
    scores = complete(5, {(0, 2): 0.9, (1, 2): 0.5, (0, 3): 0.8, (1, 3): 0.2})
    graph = graph_of(scores, table_of([0] * 5, [0, 0, 0, 1, 1])).contract(np.array([[0, 1]]))
    within, across, *_ = ThesisNeuralClustering().observe(graph).edges.tolist()
    assert within == approx([0.1, 0.3, 0.5, 3 / 3, 1])
    assert across == approx([0.2, 0.5, 0.8, 3 / 5, 0])


def test_algorithm_1_cuts_a_chain_into_two_parts_of_any_size():
    chance = random.Random(0)
    cuts = [subsets([1, 2, 3, 4], chance) for _ in range(200)]
    assert not any(set(one) & set(other) for one, other in cuts)
    sizes = {(len(one), len(other)) for one, other in cuts}
    assert sizes == {(1, 1), (1, 2), (2, 1), (1, 3), (2, 2), (3, 1)}


@pytest.mark.parametrize(("within", "near", "far"), [(True, 0.1, 0.7), (False, 0.2, 0.8)])
def test_algorithm_1_pairs_right_and_wrong_merges_from_its_own_scope(within, near, far):
    documents, chains = [0, 0, 0, 1, 1, 1], np.array([1, 1, 2, 1, 2, 2])
    scores = {
        (a, b): 0.2 + 0.6 * (chains[a] == chains[b]) + 0.1 * (documents[a] == documents[b])
        for a, b in combinations(range(6), 2)
    }
    graph = graph_of(scores, table_of([0] * 6, documents))
    pools = list(make_pools(scored(graph, chains), [0], within=within))
    merges = list(draw_merges(pools, random.Random(0), count=20))
    assert [right for _, right in merges] == [True, False] * 10
    for features, right in merges:
        assert features[:3] == approx([near if right else far] * 3)
        assert features[3] * (3 if within else 6) in (2, 3, 4, 5)


def test_the_second_pass_never_joins_two_clusters_of_one_document():
    scores = complete(4, {(0, 1): 0.75, (0, 3): 0.95, (2, 3): 0.9, (1, 2): 0.6})
    graph = graph_of(scores, table_of([0] * 4, [0, 0, 0, 1]))
    assert TwoPass(within=0.7)(graph, SingleLinkage(), HALF).graph.labels.tolist() == [0, 0, 1, 0]


def test_each_pass_is_tuned_to_its_own_scale():
    scores = complete(5, {(0, 1): 0.9, (0, 2): 0.7, (0, 3): 0.4, (2, 4): 0.2})
    graph = graph_of(scores, table_of([0] * 5, [0, 0, 0, 1, 1]))
    model = Model(load_config("papers/ccnn-agg"))
    tune_thresholds(model.clusterer, model, scored(graph, np.array([1, 1, 2, 1, 3])))
    assert 0.7 < model.clusterer.within[0] <= 0.9
    assert 0.2 < model.thresholds[0] <= 0.4


@pytest.mark.parametrize("cut", [0.05, 0.1, 0.2])
def test_connected_equals_scipys_single_linkage(cut):
    distances = np.random.default_rng(0).random(30 * 29 // 2) ** 0.5
    graph = graph_of(dict(zip(combinations(range(30), 2), 1 - distances, strict=True)))
    final = Connected()(graph, SingleLinkage(), np.full(2, 1 - cut))
    assert groups(final.graph.labels) == groups(fcluster(linkage(distances), cut, "distance"))


def test_plus_lemma_starts_from_lemma_delta_but_keeps_barred_mentions_apart():
    graph = graph_of(complete(4, {(1, 2): 0.9}), three_stories())
    clusterer = Connected(lemma_delta=True, delta=0.5)
    assert clusterer(graph, SingleLinkage(), HALF).graph.labels.tolist() == [0, 0, 0, 1]
    barred = replace(graph, barred=np.array([[0, 2]]))
    assert clusterer(barred, SingleLinkage(), HALF).graph.labels.tolist() == [0, 0, 1, 2]


def test_delta_and_tau_are_tuned_together():
    graph = graph_of(complete(4, {(1, 2): 0.9, (2, 3): 0.6}), three_stories())
    model = Model(load_config("papers/core-cce-lemma", ["scorer.hidden=2", PIPELINE]))
    tune_thresholds(model.clusterer, model, scored(graph, np.array([1, 1, 1, 2])))
    assert 0.25 < model.clusterer.delta[0] <= 0.75
    assert 0.6 < model.thresholds[0] <= 0.9


@pytest.mark.parametrize(("protocol", "merged"), [("tanner", False), ("tanner-repeated", True)])
def test_the_first_pass_is_tuned_for_the_mentions_that_the_key_keeps(protocol, merged):
    # Reaching the one true pair would also join three mentions that stand alone.
    scores = complete(5, {}, rest=0.8)
    graph = graph_of(scores, table_of([0] * 5, [0] * 5))
    model = Model(
        load_config("papers/ccnn-agg", [f"training.protocol={protocol}", "scorer.size=2"])
    )
    tune_thresholds(model.clusterer, model, scored(graph, np.array([1, 1, 2, 3, 4])))
    assert (model.clusterer.within[0] <= 0.8) == merged


def test_the_authors_lemma_delta_asks_that_every_document_of_a_cluster_be_alike():
    texts = ("hit>0/x hit>0/x", "hit>0/x ran>0/y", "hit>0/x")
    table = batch_of(*(parsed(str(n), text) for n, text in enumerate(texts))).table
    # (1 + cosine) / 2 is 0.8 and 0.9 between neighbours, and 0.5 between the first and the last.
    documents = np.array([[1, 0], [0.6, 0.8], [0, 1]])
    found = [greedy_clusters(table, documents, np.full(2, d)).tolist() for d in (0.4, 0.7, 0.85)]
    assert found == [[0, 0, 0, 3, 0], [0, 0, 0, 3, 4], [0, 0, 2, 3, 2]]


def test_the_authors_lemma_delta_needs_the_axes_of_cores_scorer():
    graph = graph_of(complete(4, {}), three_stories())
    model = Model(load_config("papers/core-cce-lemma", ["scorer=same-lemma"]))
    with pytest.raises(ConfigError, match='Use the scorer "core"'):
        tune_thresholds(model.clusterer, model, scored(graph, np.array([1, 1, 1, 2])))
