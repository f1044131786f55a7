"""Expected values are worked out from the definitions of Kenyon-Dean, Cheung and Precup (2018)."""

import numpy as np
import torch
from pytest import approx
from sklearn.decomposition import PCA

from graphcoref.graphs.candidate.stories import channel
from graphcoref.papers.recipes.core import chain_classes
from graphcoref.papers.scorers.core import Core, attraction_and_repulsion
from graphcoref.papers.scorers.core_input import LEMMAS, SLOTS, CoreInput, comparisons, slots
from graphcoref.papers.scorers.lemma_keys import lemma_delta_scores
from tests.papers.helpers import batch_of, column, invented_corpus, parsed


def test_attraction_and_repulsion_are_mean_cosine_distances():
    embeddings = torch.tensor([[2.0, 0], [3, 4], [-1, 0]])
    attraction, repulsion = attraction_and_repulsion(embeddings, torch.tensor([7, 7, 8]))
    assert attraction.item() == approx((1 - 0.6) / 2)
    assert repulsion.item() == approx(1 - ((1 + 1) / 2 + (1 + 0.6) / 2) / 2)


def test_a_batch_without_coreferent_mentions_has_no_attraction():
    attraction, repulsion = attraction_and_repulsion(torch.eye(2), torch.tensor([1, 2]))
    assert (attraction.item(), repulsion.item()) == (0, 0.5)


def test_singletons_share_one_class():
    assert chain_classes(torch.tensor([9, 4, 5, 9, 4, 7])).tolist() == [2, 1, 0, 2, 1, 0]


def test_the_ten_slots():
    batch = batch_of(parsed("a", "a>0 b>0 c>0 d>0 e>0 f>0 g>0/x h>0/+ i>0"))
    first, last, before, after, own, five_before, sentence = 7, 8, [5, 6], [9, 0], 7.5, 4, 5
    expected = [first, last, *before, *after, own, five_before, 9, sentence]
    assert slots(batch, column(*range(1, 10))).flatten().tolist() == approx(expected)


def test_lemmas_unseen_in_training_share_the_last_one_hot():
    features = CoreInput(document_weight=1)
    features.fit([batch_of(parsed("a", "dogs>0/x bark>0"))])
    batch = batch_of(parsed("b", "dog>0/x dogs>0/x bark>0/y cat>0/z purr>0/w"))
    one_hots = features.own(batch, torch.zeros(5, 1))["one_hots"].view(5, SLOTS, LEMMAS)
    dog, dogs, bark, cat, purr = one_hots[:, 0].argmax(dim=1).tolist()
    assert dog == dogs != bark
    assert max(dog, bark) < cat == purr == LEMMAS - 1


def test_the_nine_comparisons_count_only_mentions_of_the_same_kind():
    one = parsed("a", "checks>0/x in>0/+ check>0/N check>0/x")
    batch = batch_of(one, parsed("b", "checks>0/x"))
    keys = CoreInput(document_weight=1).own(batch, torch.zeros(5, 1))["keys"]
    found, f1 = comparisons(batch.table, keys), 2 / 3  # one word shared, of two and of one
    assert found[0].tolist() == approx([1, 0, 0, 1, 0, f1, 1, f1 / 2, f1])
    assert found[2].tolist() == approx([0, 1, 0.5, 1, 0, f1, 1, 0, (f1 + 1) / 2])
    assert found[3].tolist() == approx([1, 1, 0, 0, 0, 0, 1, f1 / 2, (f1 + 1) / 2])


def test_documents_are_reduced_as_by_scikit_learns_pca():
    batch, features = batch_of(*invented_corpus()), CoreInput(document_weight=2)
    features.fit([batch])
    keys = features.own(batch, torch.zeros(batch.graph.num_nodes(), 1))["keys"]
    ours = features.surroundings(batch.table, keys)[:, :3].abs().numpy()
    words = channel(batch.table.terms, "words")
    reduced = PCA().fit_transform(words[:, np.unique(words.indices)].toarray())
    expected = 2 * reduced / np.linalg.norm(reduced, axis=1, keepdims=True)
    assert ours == approx(abs(expected[batch.table["document"], :3]), abs=1e-3)


def test_looking_one_hots_up_equals_multiplying_by_them():
    core = Core(width=1, hidden=4, size=3).eval()
    vectors, surroundings = torch.randn(3, SLOTS), torch.randn(3, 109)
    one_hots = torch.rand(3, SLOTS * LEMMAS) * (torch.rand(3, SLOTS * LEMMAS) < 0.01)
    one_hots[1] = 0
    dense = core.from_dense(torch.cat([vectors, surroundings], dim=1))
    expected = core.waist(dense + one_hots @ core.from_one_hots.weight)
    assert torch.allclose(core.represent(vectors, one_hots, surroundings), expected, atol=1e-5)


def test_lemma_delta_is_the_documents_cosine_where_lemmas_agree():
    one, other = parsed("a", "hit>0/x hits>0/x ran>0/y it>0"), parsed("b", "hit>0/x")
    found = lemma_delta_scores(batch_of(one, other).table, np.array([[0, 1], [0, 2], [0, 3]]))
    assert found.tolist() == approx([1, 0, 1 / 4**0.5])
