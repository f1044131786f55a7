import numpy as np
import pytest
import torch

from graphcoref.data import Document
from graphcoref.graphs.candidate.columns import bags
from graphcoref.graphs.candidate.columns.synonyms import sense_vectors, senses
from graphcoref.graphs.candidate.columns.words import as_date, as_number
from graphcoref.graphs.candidate.cosines import cosine
from graphcoref.graphs.candidate.stories import Stories, TermWeights
from graphcoref.graphs.dependency.features.whitening import Whitening


def stories(texts):
    return Stories(TermWeights()([Document(str(n), text) for n, text in enumerate(texts)]))


def test_bags_tell_a_part_a_clash_and_silence():
    packed = bags.pack([{"ana"}, {"ana", "ruiz"}, {"lund"}, set()])
    smaller, larger, clash = bags.overlap(packed, np.array([[0, 1], [0, 2], [0, 3]]))
    assert (smaller.tolist(), larger.tolist()) == ([1, 0, 0], [0.5, 0, 0])
    assert clash.tolist() == [False, True, False]


def test_synonyms_share_senses_across_parts_of_speech_and_phrasal_verbs():
    triggers = [
        (["buy"], True),
        (["purchase"], False),
        (["shake"], True),
        (["take", "over"], True),
        (["buy", "out"], True),
    ]
    rows = np.array([senses(words, words[0], verb=verb) for words, verb in triggers])
    alike = cosine(sense_vectors(rows), np.array([[0, 1], [0, 2], [3, 4]]))
    assert (alike > 0).tolist() == [True, False, True]


def test_a_noun_is_related_to_what_its_verb_is_a_kind_of():
    rows = np.array([senses([w], w, verb=w != "takeover") for w in ("takeover", "buy", "sue")])
    assert (cosine(sense_vectors(rows), np.array([[0, 1], [0, 2]])) > 0).tolist() == [True, False]


def test_dates_and_numbers_have_one_spelling():
    assert [as_date(word) for word in ("Sept.", "Friday", "2009", "may", "1400")] == [
        *("september", "friday", "2009"),
        None,
        None,
    ]
    assert [as_number(word) for word in ("1,800", "six", "2009", "cat")] == [
        "1800",
        "6",
        None,
        None,
    ]


def test_walks_separate_two_similar_stories_that_cosines_do_not():
    chance = np.random.default_rng(0)
    words = ["".join(chance.choice(list("abcdefgh"), 7)) for _ in range(200)]
    topic, own = words[:40], [words[40:60], words[60:80]]
    texts = [
        " ".join([*chance.choice(topic, 30), *chance.choice(own[n // 12], 20)]) for n in range(24)
    ]
    measures = dict(zip(Stories.MEASURES, stories(texts).similarities.T, strict=True))
    assert measures["words"][:12, 12:].mean() > 0.25
    assert measures["walk"][:12, 12:].max() < 0.5 < measures["walk"][:12, :12].min()


def test_copies_of_an_article_do_not_cut_it_off_from_its_story():
    texts = ["Acme bought Zenith bank today", "Zenith bank accepted what Acme offered"]
    assert stories(texts * 12).similarities[0, 1, 0] > 0.5


@pytest.mark.parametrize("texts", [[""], ["", ""], ["Acme", "Acme"]])
def test_similarities_are_numbers_whatever_the_texts(texts):
    assert np.isfinite(stories(texts).similarities).all()


def test_whitening_removes_what_all_states_have_in_common():
    states = 10 + torch.randn(500, 32, generator=torch.Generator().manual_seed(0))
    whitening = Whitening(width=32)
    whitening.fit(states)
    before, after = (
        torch.cosine_similarity(s[:250], s[250:]).mean() for s in (states, whitening(states))
    )
    assert abs(after) < 0.05 < 0.95 < before
