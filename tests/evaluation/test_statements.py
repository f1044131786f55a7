from dataclasses import replace

import pytest

from graphcoref.data import Chain, LabelledDocument, Mention, MentionSpan, Result
from graphcoref.evaluation.statements import statements_by_one_speaker
from tests.trees import parsed

SAID = parsed("Ana/PROPN/2/nsubj said/VERB/0/root/say yes/INTJ/2/obj")


@pytest.mark.parametrize(
    ("speakers", "events", "expected"),
    [
        (["Ana", "Ana"], "12", (1, 1)),
        (["Ana", "Leo"], "12", (0, 1)),
        (["Ana", "Leo"], "11", (1, 1)),
        (["Ana", None], "12", (0, 0)),
    ],
)
def test_a_chain_counts_if_two_of_its_statements_have_labelled_speakers(speakers, events, expected):
    documents = [replace(SAID, id=name, mentions=(MentionSpan(4, 8, "event"),)) for name in "ab"]
    mentions = [Mention(d.id, d.id, 4, 8, "said", "event", "ev1", 1.0) for d in documents]
    result = Result(documents, mentions, [Chain("ev1", "event", "said", mentions)])
    gold = [
        LabelledDocument(document, (event,), quotes=((9, 12, speaker),))
        for document, speaker, event in zip(documents, speakers, events, strict=True)
    ]
    assert statements_by_one_speaker(gold, result) == expected
