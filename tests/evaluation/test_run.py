from contextlib import nullcontext
from dataclasses import astuple, replace

import pytest

from graphcoref.data.labels import text_digest
from graphcoref.errors import GraphcorefWarning, InputError, ModelError
from graphcoref.evaluation import evaluate, get_protocol, validated_only
from tests.evaluation.helpers import SameWord, article

FIRST = frozenset({0})
CORPUS = [
    article("36_1ecb", "Acme/A merged/m and grew/g\nIt/A merged/m", topic="36", validated=FIRST),
    article("36_2ecb", "Acme/A merged/m and stalled", topic="36"),
    article("36_3ecb", "Nothing merged/m", topic="36", validated=frozenset()),
    article("37_1ecb", "Zenith/Z merged/z", topic="37"),
    article("2_1ecb", "Ana/N left/l", topic="2"),
    article("1_1ecb", "Bo/B left/k", topic="1"),
]


def test_splits_follow_topics_and_skip_articles_with_no_validated_sentence():
    split = get_protocol("gold-mentions").split
    names = [[each.document.id for each in split(CORPUS, s)] for s in ("train", "dev", "test")]
    assert names == [["1_1ecb"], ["2_1ecb"], ["36_1ecb", "36_2ecb", "37_1ecb"]]


def test_validated_only_drops_mentions_but_no_text():
    kept = validated_only(CORPUS[0])
    assert (kept.chains, len(kept.document.mentions)) == (("A", "m", "g"), 3)
    assert kept.document.text == CORPUS[0].document.text


def test_the_split_is_one_collection_and_kinds_are_scored_apart():
    scores = evaluate(SameWord(), CORPUS).scores
    assert astuple(scores["event"].pairwise) == pytest.approx((1, 1 / 3, 1 / 2))
    assert scores["entity"].conll == 1


def test_the_model_sees_no_names_labels_or_corpus_order():
    corpus = [article(f"36_{n}ecb", f"Acme/A sold/s {n}", topic="36") for n in range(9)]
    evaluation = evaluate(resolver := SameWord(), corpus)
    ((documents, _),) = resolver.calls
    assert not any("36" in each.id or each.meta or each.source for each in documents)
    assert {span.type for each in documents for span in each.mentions} == {None}
    assert [each.text for each in documents] != [each.document.text for each in corpus]
    restored = {(each.id, each.text) for each in evaluation.result.documents}
    assert restored == {(each.document.id, each.document.text) for each in corpus}


def test_no_singletons_gives_no_credit_for_them():
    scores = evaluate(SameWord(), CORPUS, protocol="no-singletons").scores["event"]
    assert scores.ceafe.recall == pytest.approx(2 * 2 / (2 + 3))


def test_end_to_end_gives_no_mentions_and_scores_validated_sentences_only():
    evaluation = evaluate(resolver := SameWord(), CORPUS, protocol="end-to-end")
    assert all(document.mentions is None for document in resolver.calls[0][0])
    # "grew" is missed, "stalled" is spurious, and the second "merged" of 36_1 is not scored.
    assert astuple(evaluation.detection["event"]) == (3 / 4, 3 / 4, 3 / 4)
    assert evaluation.scores["event"].bcub.precision == pytest.approx(4 / 9)


@pytest.mark.parametrize(
    ("seen", "split"),
    [
        ({"train_topics": ("37",)}, "test"),
        ({"dev_topics": ("36",)}, "test"),
        ({"train_topics": ("2",)}, "dev"),
    ],
)
def test_a_model_is_not_scored_on_topics_that_it_has_seen(seen, split):
    with pytest.raises(ModelError, match="topics that would be scored"):
        evaluate(SameWord(**seen), CORPUS, split=split)


def test_a_model_is_scored_on_its_dev_topics_for_its_own_kinds():
    evaluation = evaluate(SameWord(dev_topics=("2",), kinds=("event",)), CORPUS, split="dev")
    assert list(evaluation.scores) == ["event"]


def test_a_corpus_that_never_links_documents_is_resolved_by_document():
    corpus = [article(name, "Ana/A met Ana/A", cross_document=False) for name in "ab"]
    evaluation = evaluate(resolver := SameWord(), corpus)
    assert [scope for _, scope in resolver.calls] == ["document"]
    assert (evaluation.split, evaluation.scores["entity"].conll) == ("all", 1)


def test_topics_resolved_alone_pool_into_one_result():
    evaluation = evaluate(SameWord(), CORPUS, alone="topic")
    assert evaluation.scores["event"].conll == 1
    ids = {mention.id for mention in evaluation.result.mentions}
    assert len(ids) == 7
    assert {name for link in evaluation.result.links for name in link.mentions} <= ids


def test_threes_are_seeded_and_stay_within_a_topic():
    corpus = [
        article(f"{t}_{n}ecb", f"{t} sold/s {n}", topic=t) for t in ("36", "37") for n in range(7)
    ]

    def threes(seed):
        evaluate(resolver := SameWord(), corpus, alone="three", seed=seed)
        return [[each.text for each in documents] for documents, _ in resolver.calls]

    assert sorted([text[:2] for text in three] for three in threes(0)) == (
        [["36"] * 3] * 2 + [["37"] * 3] * 2
    )
    assert threes(0) == threes(0) != threes(1)


def test_a_span_labelled_twice_is_reported():
    document = article("a", "sold/s").document
    twice = replace(document, mentions=document.mentions * 2)
    with pytest.warns(
        GraphcorefWarning, match="a: the (key|response) has two mentions from 0 to 4"
    ):
        evaluate(SameWord(), [replace(CORPUS[1], document=twice, chains=("s", "t"))])


def test_an_empty_split_gets_a_message():
    with pytest.raises(InputError, match="in the dev split"):
        evaluate(SameWord(), CORPUS[:2], split="dev")


def test_tanner_says_where_its_key_comes_from(tmp_path):
    with pytest.raises(InputError, match="CRETE"):
        evaluate(SameWord(), CORPUS, protocol="tanner", yang2015=tmp_path)


def test_tanner_dev_uses_gold_events_and_gold_subtopics():
    corpus = [
        replace(
            each, document=replace(each.document, id=f"23_{n}ecb"), topic="23", subtopic=each.topic
        )
        for n, each in enumerate(CORPUS[:4])
    ]
    evaluation = evaluate(SameWord(), corpus, protocol="tanner", split="dev")
    assert evaluation.label == (
        "tanner, dev (gold mentions; only those in a cross-document relation, in any sentence; "
        "singletons kept; gold sub-topics)"
    )
    assert {kind: scores.conll for kind, scores in evaluation.scores.items()} == {"event": 1}


def test_another_corpus_with_numbered_topics_is_scored_whole():
    corpus = [article(f"story-{topic}", "Acme/A sold/s", topic=topic) for topic in ("1", "40")]
    evaluation = evaluate(SameWord(), corpus)
    assert (evaluation.split, len(evaluation.gold)) == ("all", 2)


@pytest.mark.parametrize(("part", "refused"), [("train", {"dev", "test"}), ("dev", {"test"})])
def test_a_model_is_not_scored_on_texts_that_it_has_seen_under_any_name(part, refused):
    resolver, corpus = SameWord(), [article("new-name", "Acme/A sold/s")]
    resolver.manifest.texts = {part: f"0123456789 {text_digest('Acme  sold')}"}
    for split in ("dev", "test"):
        with pytest.raises(ModelError, match="new-name") if split in refused else nullcontext():
            assert evaluate(resolver, corpus, split=split).scores["event"].bcub.f1 == 1
