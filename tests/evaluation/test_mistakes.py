from dataclasses import replace

from graphcoref.data import Parse
from graphcoref.evaluation import evaluate, find_mistakes
from tests.evaluation.helpers import SameWord, article


def counts(corpus, **options):
    mistakes = find_mistakes(evaluate(SameWord(), corpus, **options))
    return {(group.kind, group.error, group.cause): group.count for group in mistakes}


def test_every_wrong_pair_is_counted_under_one_cause():
    corpus = [
        article("a", "Ana/A quit/q\nShe/A left/q and Bo quit/b", subtopic="one"),
        article("b", "Cy quit/c", subtopic="two"),
    ]
    assert counts(corpus) == {
        ("event", "false link", "other story"): 2,
        ("event", "false link", "same lemma"): 1,
        ("event", "missed link", "different lemma"): 1,
        ("entity", "missed link", "pronoun"): 1,
    }


def test_lemmas_come_from_the_parse():
    labelled = article("a", "sold/s sells/s")
    parse = Parse(("sell", "sell"), ("VERB", "VERB"), (-1, 0), ("root", "conj"))
    parsed = replace(labelled, document=replace(labelled.document, parse=parse))
    assert counts([parsed]) == {("event", "missed link", "same lemma"): 1}


def test_undetected_and_spurious_mentions_are_blamed_on_detection():
    assert counts([article("a", "merged/m merger/m merged")], protocol="end-to-end") == {
        ("event", "false link", "detection"): 1,
        ("event", "missed link", "detection"): 1,
    }


def test_examples_quote_the_sentences_of_the_commonest_pair():
    corpus = [article("a", "Ana quit/q today\nShe left/q\nShe left/q\nIt rose/r and grew/r")]
    (group,) = find_mistakes(evaluate(SameWord(), corpus), examples=1)
    (example,) = group.examples
    assert (group.count, example.count) == (3, 2)
    assert [(q.document, q.before, q.text, q.after) for q in (example.first, example.second)] == [
        ("a", "Ana ", "quit", " today"),
        ("a", "She ", "left", ""),
    ]
