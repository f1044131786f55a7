from types import SimpleNamespace

import numpy as np
import pytest
import torch

from graphcoref.config import load_config
from graphcoref.evaluation.metrics.calibration import true_shares
from graphcoref.graphs.cluster.policies.neural import NeuralClustering
from graphcoref.metrics import score_chains
from graphcoref.training.loop import Trainer
from graphcoref.training.merging import capped, merge_gains, train_policy
from graphcoref.training.scoring import Scored
from tests.tables import graph_of, groups


def test_the_gain_of_a_merge_is_its_change_in_the_metrics():
    chains = np.array([7, 7, 7, 8, 8, 9])
    graph = graph_of({(0, 1): 1, (2, 3): 1, (4, 5): 1}).contract(np.array([[0, 1], [2, 3]]))
    pairs = np.array([[0, 1], [1, 2], [0, 3]])

    def counted(state):
        scores = score_chains(groups(chains), groups(state.labels))
        true_links = scores.muc.recall * 3
        false_links = 6 - len(state) - true_links
        return 6 * (scores.bcub.precision + scores.bcub.recall) + true_links - false_links

    gains, agreement, _ = merge_gains(graph, chains, pairs)
    assert gains == pytest.approx(
        [counted(graph.contract(p[None])) - counted(graph) for p in pairs]
    )
    assert agreement.tolist() == [0.5, 0.5, 0]


def test_a_merge_with_an_unlabelled_cluster_teaches_nothing():
    graph = graph_of({(0, 1): 1, (1, 2): 1})
    assert merge_gains(graph, np.array([4, 4, -1]), graph.edges.pairs)[2].tolist() == [True, False]


def test_true_confidence_is_the_share_of_right_companions_or_being_rightly_alone():
    shares = true_shares(np.array([0, 0, 0, 1, 2]), chains=np.array([5, 5, 6, 6, 7]))
    assert shares.tolist() == [0.5, 0.5, 0, 0, 1]


@pytest.mark.parametrize(("mentions", "kept"), [(None, "aaaab"), (5, "aab"), (1, "ab")])
def test_no_corpus_gives_the_policy_many_more_mentions_than_it_may(mentions, kept):
    scored = [Scored(range(3), None, None, np.full(3, name), None) for name in "aaaab"]
    assert "".join(each.corpora[0] for each in capped(scored, mentions=mentions)) == kept


@pytest.mark.parametrize("signal", ["gain", "agreement"])
@pytest.mark.parametrize(
    ("corpus", "expected"), [("news", 0.25), ("news openings", 0.25), ("gvc", 0.5)]
)
def test_caution_divides_the_odds_of_a_merge_in_its_corpus(tmp_path, signal, corpus, expected):
    """Two pairs look the same, and one is right. Either merge would change the metrics as much."""
    graph = graph_of({(0, 1): 0.5, (2, 3): 0.5})
    names = np.full(4, corpus)
    scored = Scored(graph.table, graph.edges, np.array([0, 0, 1, 2]), names, names)
    settings = f"{{epochs: 150, learning_rate: 0.02, rollouts: 1, signal: {signal}}}"
    config = load_config("parts/cautious", [f"training.policy={settings}"])
    model = SimpleNamespace(config=config, cluster=lambda *_, policy: iter([policy(graph)]))
    torch.manual_seed(0)
    policy = NeuralClustering()
    train_policy(policy, model, [scored], Trainer(tmp_path, 0))
    assert policy(graph) == pytest.approx([expected] * 2, abs=0.02)
