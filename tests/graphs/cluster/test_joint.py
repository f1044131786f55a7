import numpy as np
import pytest
import torch

import graphcoref
from graphcoref.graphs.cluster.policies.joint import JointPolicy


@pytest.fixture(scope="module")
def states():
    """The two "bought", before and after their agents merge, and those agents' edge."""
    mentions = [{"start": 0, "end": 4, "kind": "entity"}, {"start": 5, "end": 11, "kind": "event"}]
    texts = ["Acme bought Zenith on Monday.", "Acme bought the bank Zenith."]
    steps = graphcoref.load().graphs([{"text": t, "mentions": mentions} for t in texts]).steps
    first = next(step.graph for step in steps if len(step.graph.edges))  # of the second pass
    return first, first.contract(np.array([[0, 2]]))


@pytest.mark.parametrize("arguments", [True, False])
def test_merging_entities_moves_their_events_only_through_argument_edges(states, arguments):
    torch.manual_seed(0)
    policy = JointPolicy(arguments=arguments, layers=()).eval()
    before, after = (policy(graph)[graph.kinds[graph.edges.pairs[:, 0]] == 0] for graph in states)
    assert (before != after).any() == arguments


def test_the_policy_never_strays_further_than_its_reach_from_the_mean_score(states):
    policy = JointPolicy(reach=0.5).eval()
    for parameter in policy.head.parameters():
        torch.nn.init.normal_(parameter, std=5)
    scores, means = (torch.tensor(x) for x in (policy(states[0]), states[0].edges.mean))
    assert 0.4 < (scores.logit() - means.logit(eps=0.01)).abs().max() < 0.501


def test_a_floor_spares_the_edges_below_it_and_changes_no_other(states):
    policy, means = JointPolicy().eval(), states[0].edges.mean
    whole = policy(states[0])
    policy.floor = means.max()
    assert whole.all() and means.min() < means.max()
    assert policy(states[0]) == pytest.approx(whole * (means == means.max()))
