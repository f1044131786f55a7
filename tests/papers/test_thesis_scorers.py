"""Expected values are worked out from the equations of Tanner (2019)."""

from math import exp, log

import pytest
import torch
from pytest import approx
from torch import nn

from graphcoref.graphs.candidate.scorers.conjoined import ConjoinedCNN
from graphcoref.papers.scorers.alpha_mix import AlphaMix
from graphcoref.papers.scorers.classifiers import Hyperplane
from graphcoref.papers.scorers.contrastive import ContrastiveCCNN, ThesisCNN, Twin
from graphcoref.papers.scorers.lemmas import SameLemma
from graphcoref.papers.scorers.mention_pairs import sample_edges
from graphcoref.papers.scorers.tree_similarity import Similarity
from tests.papers.helpers import batch_of, column, edges, parsed


def scores(scorer, batch, graph, inputs=None, states=None):
    embedded = scorer.embed(batch, inputs, inputs if states is None else states)
    return scorer(graph, batch.table, embedded).sigmoid().tolist()


class Scale(nn.Module):
    """Stands in for a CNN."""

    def __init__(self, factor):
        super().__init__()
        self.factor = factor

    def forward(self, matrices):
        return self.factor * matrices.flatten(1)


def test_contrastive_loss_is_equation_4_4():
    points = torch.tensor([[0, 0], [0.3, 0.4], [0.0, 0.2], [3, 4]]).unsqueeze(1)
    loss = Twin(Scale(1)).loss(edges((0, 1), (0, 2), (0, 3)), points, torch.tensor([1.0, 0, 0]))
    assert loss.item() == approx((0.5**2 + (1 - 0.2) ** 2 + 0) / (2 * 3))


def test_equal_mentions_give_a_finite_gradient():
    points = torch.ones(2, 1, 3, requires_grad=True)
    Twin(Scale(1)).loss(edges((0, 1)), points, torch.zeros(1)).backward()
    assert points.grad.isfinite().all()


def cnn(rows, **options):
    torch.manual_seed(0)
    options = {"dropout": 0.5, "dropout_before": "dense", "gates": False} | options
    return ThesisCNN(rows=rows, width=8, kernels=4, size=3, **options)


def test_by_default_the_cnn_is_the_one_that_stored_models_have():
    stored = ConjoinedCNN(rows=3, width=8, kernels=4, size=3, dropout=0.4).eval()
    ours = ContrastiveCCNN(width=8, input_width=8, kernels=4, size=3, context=1).members[0][0].cnn
    ours.eval().load_state_dict(stored.state_dict())
    matrices = torch.randn(2, 3, 8)
    assert torch.equal(ours(matrices), stored(matrices))


@pytest.mark.parametrize(("place", "share"), [("dense", 0.5), ("pooling", 0.25)])
def test_before_the_pooling_a_number_is_lost_only_if_its_neighbour_is_too(place, share):
    network, seen = cnn(1, dropout_before=place), []
    network.network[2].bias.data.fill_(100)  # so that only dropout makes zeros
    network.network[-1].register_forward_pre_hook(lambda _, inputs: seen.extend(inputs))
    network(torch.randn(200, 1, 8))
    assert (seen[0] == 0).float().mean().item() == approx(share, abs=0.03)


def test_each_scope_can_have_its_own_dropout():
    scorer = ContrastiveCCNN(width=2, input_width=2, dropout={"within": 0.1})
    assert [twin.cnn.network[-2].p for twin in scorer.members[0]] == [0.1, 0.4]


def test_gated_context_counts_for_nothing_until_its_gate_opens():
    gated, plain, matrices = cnn(3, gates=True).eval(), cnn(1).eval(), torch.randn(2, 3, 8)
    assert torch.allclose(gated(matrices), plain(matrices[:, 1:2]), atol=1e-6)
    gated(matrices).sum().backward()
    assert gated.gates.grad.all()
    gated.gates.data[0] = 1
    before, after = (matrices.index_fill(1, torch.tensor(row), 0) for row in (0, 2))
    assert torch.equal(gated(after), gated(matrices))
    assert not torch.allclose(gated(before), gated(matrices))


def test_sampling_keeps_every_positive_and_five_negatives_for_each():
    same = (torch.arange(100) < 3).float()
    first, second = (sample_edges(torch.arange(100), same, negatives=5).tolist() for _ in "ab")
    assert len(set(first)) == 3 + 15
    assert {0, 1, 2} <= set(first)
    assert set(first) != set(second)


def test_an_ensemble_averages_distances_with_a_network_for_each_scope():
    batch = batch_of(parsed("a", "x>0/x y>0/y"), parsed("b", "z>0/z"))
    scorer = ContrastiveCCNN(width=2, input_width=2, members=2)
    for (within, across), factor in zip(scorer.members, (1, 3), strict=True):
        within.cnn, across.cnn = Scale(factor), Scale(2 * factor)
    found = scores(scorer, batch, edges((0, 1), (0, 2)), column(0, 0.1, 0.1))
    assert found == approx([1 - 0.2 / 2, 1 - 0.4 / 2])


def test_training_on_roots_ignores_other_mentions():
    batch = batch_of(parsed("a", "x>0/x y>0/y", "z>0/x"))
    scorer, values = ContrastiveCCNN(width=2, input_width=2, subset="roots"), column(0, 0, 0.6)
    scorer.members[0][0].cnn = Scale(1)
    graph, embedded = edges((0, 1), (0, 2), (1, 2)), scorer.embed(batch, values, values)
    loss = scorer.loss(graph, batch.table, embedded, torch.tensor([0, 1, 0]))
    assert loss.item() == approx(0.6**2 / 2)


def test_the_svm_pays_for_pairs_inside_its_margin_and_for_its_weights():
    svm = Hyperplane(1, penalty=0.1)
    svm.output.weight.data.fill_(-2)
    svm.output.bias.data.fill_(1)
    # The decision values are 0.5, -5 and 0.
    graph, same = edges((0, 1), (0, 2), (0, 3)), torch.tensor([1.0, 0, 0])
    loss = svm.loss(graph, column(0, 0.25, -3, 0.5), same)
    assert loss.item() == approx((0.5**2 + 0 + 1) / 3 + 0.1 / 2 * 4)


def test_trees_are_trained_by_equations_5_2_and_5_3_and_compared_by_5_4():
    similarity = Similarity(width=1, hidden=1)
    first, _, last = similarity.network
    first.weight.data, first.bias.data = torch.tensor([[0.5, -1]]), torch.tensor([0.25])
    last.weight.data, last.bias.data = column(-1, 2), torch.zeros(2)
    hidden = 1 / (1 + exp(-(0.5 * (2 * 3) - abs(2 - 3) + 0.25)))
    corefer = exp(2 * hidden) / (exp(2 * hidden) + exp(-hidden))
    loss = similarity.loss(edges((0, 1)), column(2, 3), torch.ones(1))
    assert loss.item() == approx(log(1 / corefer), rel=1e-4)
    states = torch.tensor([[3.0, 4], [4, 3]])
    assert similarity(edges((0, 1)), states).item() == approx((1 + 24 / 25) / 2)


def test_the_mix_is_equation_5_5_and_falls_back_without_partners():
    batch = batch_of(parsed("a", "A>1/A x>1/x B>1/B", "y>0/y"), parsed("b", "C>1/C z>1/z"))
    scorer = AlphaMix(width=1, input_width=2, alpha={"within": 0.5, "across": 0.75})
    for twin in scorer.ccnn.members[0]:
        twin.cnn = Scale(1)
    inputs, states = column(0, 0.1, 0, 0.3, 0, 0.5), column(1, 9, 2, 9, 5, 7)
    events, entities = 0.75 * 0.4 + 0.25 * (5 - (1 + 2)), 0.75 * 0 + 0.25 * (9 - 7)
    found = scores(scorer, batch, edges((1, 5), (0, 4), (1, 3)), inputs, states)
    assert found == approx([1 / (1 + f) for f in (events, entities, 0.2)])


def test_the_authors_mix_takes_the_cosine_of_the_partners_inputs():
    batch = batch_of(parsed("a", "A>1/A x>1/x B>1/B"), parsed("b", "C>1/C z>1/z"))
    scorer = AlphaMix(width=2, input_width=2, alpha={"across": 0.75}, partners="inputs")
    scorer.ccnn.members[0][1].cnn = Scale(1)
    inputs = torch.tensor([[3.0, 0], [0, 0.1], [0, 4], [2, 0], [0, 0.5]])
    found = scores(scorer, batch, edges((1, 4)), inputs)
    assert found == approx([1 / (1 + 0.75 * 0.4 + 0.25 * (1 - 3 / 5))])


@pytest.mark.parametrize(
    ("match", "linked"), [("any", [1, 1, 1, 0]), ("all", [1, 0, 0, 0]), ("head", [1, 1, 0, 0])]
)
def test_the_same_lemma_baselines(match, linked):
    mentions = ["check>0/x in>0/+", "checks>0/x in>0/+", "check>0/x", "cave>0/y in>0/+", "go>0/z"]
    graph = edges((0, 1), (0, 2), (0, 3), (0, 4))
    found = scores(SameLemma(match=match), batch_of(parsed("a", *mentions)), graph)
    assert found == approx(linked, abs=1e-5)
