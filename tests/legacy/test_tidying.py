import pytest

from graphcoref.data import MentionSpan
from graphcoref.legacy.tidying import tidied
from tests.trees import parsed

WORDS = (
    "In/ADP Lima/PROPN ,/PUNCT where/ADV Acme/PROPN of/ADP Peru/PROPN paid/VERB "
    "$/SYM 2.4/NUM billion/NUM in/ADP 2019/NUM 300/NUM left/VERB"
)
DOCUMENT = parsed(" ".join(f"{word}/0/root" for word in WORDS.split()))


def tidy(*texts, label):
    starts = [DOCUMENT.text.index(text) for text in texts]
    spans = [
        MentionSpan(at, at + len(t), "entity", label) for at, t in zip(starts, texts, strict=True)
    ]
    return [DOCUMENT.text[span.start : span.end] for span in tidied(DOCUMENT, spans)]


@pytest.mark.parametrize(
    ("text", "label", "tidy_text"),
    [
        ("In Lima ,", "place", "In Lima"),
        ("where Acme of", "place", "Acme"),
        ("of Peru", "organization", "Peru"),
        ("Acme of Peru", "organization", "Acme of Peru"),
        ("where", "place", "where"),
        ("2.4", "other", "$ 2.4 billion"),
        ("in 2019", "time", "in 2019"),
    ],
)
def test_a_mention_loses_loose_words_and_gains_the_rest_of_its_amount(text, label, tidy_text):
    assert tidy(text, label=label) == [tidy_text]


def test_two_halves_of_an_amount_become_one_mention():
    assert tidy("2.4", "billion", "300", label="other") == ["$ 2.4 billion", "300"]
