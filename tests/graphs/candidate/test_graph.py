import numpy as np

from graphcoref.config.schema import Candidates
from graphcoref.graphs.candidate.graph import candidate_graph
from graphcoref.graphs.candidate.retrieval.similar import candidate_pairs
from tests.tables import table_of


def on_a_circle(angles, kinds, documents, lemmas):
    vectors = np.column_stack([np.cos(angles), np.sin(angles)])
    columns = dict.fromkeys(["phrase", "span", "sentence"], vectors)
    return table_of(kinds, documents, lemma=np.array(lemmas), **columns)


def test_each_mention_meets_its_nearest_of_its_kind_in_other_documents():
    table = on_a_circle([0, 2, 0, 0.1, 2.1], [0, 0, 1, 0, 0], [0, 0, 0, 1, 1], range(5))
    settings = Candidates(similar=1, related=0, within=0, preceding=0)
    assert candidate_pairs(table, settings, stories=np.ones((2, 1))).tolist() == [[0, 3], [1, 4]]


def test_a_crowd_of_equal_words_does_not_hide_another_wording():
    table = on_a_circle([0] * 6 + [1], [0] * 7, range(7), [5] * 6 + [9])
    pairs = candidate_pairs(table, Candidates(similar=1, related=1), stories=np.ones((7, 1)))
    assert all([row, 6] in pairs.tolist() for row in range(6))


def test_without_stories_no_pair_leaves_its_document():
    table = on_a_circle([0] * 4, [0] * 4, [0, 0, 1, 1], range(4))
    for settings in (Candidates(), Candidates(complete=True)):
        assert candidate_pairs(table, settings, stories=None).tolist() == [[0, 1], [2, 3]]


def test_the_candidate_graph_is_bipartite():
    graph = candidate_graph(np.array([[0, 2]]), 3)
    assert graph.is_unibipartite
    assert (graph.num_src_nodes(), graph.num_dst_nodes(), graph.num_edges()) == (3, 3, 1)
