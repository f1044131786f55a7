from dataclasses import replace
from itertools import pairwise, product

import numpy as np

from graphcoref.data import Document, LabelledDocument, MentionSpan, Parse
from graphcoref.graphs.dependency.mentions import bio

ACME = MentionSpan(0, 4, "entity", "organization")
DOCUMENT = Document(
    "a",
    "Acme took over it",
    sentences=(((0, 4), (5, 9), (10, 14), (15, 17)),),
    parse=Parse(
        ("Acme", "take", "over", "it"),
        ("PROPN", "VERB", "ADP", "PRON"),
        (1, -1, 1, 1),
        ("dep",) * 4,
    ),
    mentions=(ACME, MentionSpan(5, 14, "event")),
)


def choices(labelled):
    return [np.flatnonzero(row).tolist() for row in bio.allowed_tags(labelled)]


def test_viterbi_finds_the_best_valid_tags_of_each_sentence():
    def valid(tags):
        return all(b not in (2, 4) or a in (b - 1, b) for a, b in pairwise((0, *tags)))

    scores, expected = np.random.default_rng(0).normal(size=(10, 5)), []
    for sentence in np.split(scores, [4, 5]):
        paths = filter(valid, product(range(5), repeat=len(sentence)))
        expected += max(paths, key=lambda tags, s=sentence: s[range(len(s)), tags].sum())
    assert bio.best_tags(scores, np.array([4, 1, 5])).tolist() == expected


def test_tags_give_back_their_mentions_up_to_the_last_token():
    spans = bio.tagged_spans(np.array([3, 1, 2, 0, 3, 3, 4]))
    assert list(spans) == [(0, 0, "entity"), (1, 2, "event"), (4, 4, "entity"), (5, 6, "entity")]


def test_full_labels_allow_one_tag_a_token():
    assert choices(LabelledDocument(DOCUMENT, ("a", "b"))) == [[3], [1], [2], [0]]


def test_a_corpus_without_events_does_not_teach_that_there_are_none():
    labelled = LabelledDocument(replace(DOCUMENT, mentions=(ACME,)), ("a",))
    assert choices(labelled) == [[3], [0, 1, 2], [0, 1, 2], [0, 1, 2]]


def test_a_borrowed_corpus_teaches_pronouns_and_heads_only():
    labelled = LabelledDocument(replace(DOCUMENT, mentions=(ACME,)), ("a",), borrowed=True)
    assert choices(labelled) == [[3, 4], [0, 1, 2, 3, 4], [0, 1, 2, 3, 4], [0]]
