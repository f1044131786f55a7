import torch

from graphcoref.data import Document, LabelledDocument, MentionSpan
from graphcoref.training.examples import Example
from graphcoref.training.openings import openings

TEXT = "Ana left Leo came Eva sang Ian ran"


def test_an_opening_keeps_its_own_words_labels_and_rows_and_nothing_else():
    words = [(TEXT.index(word), TEXT.index(word) + len(word)) for word in TEXT.split()]
    document = Document(
        "a",
        TEXT,
        sentences=tuple(zip(words[::2], words[1::2], strict=True)),
        mentions=tuple(MentionSpan(*word, "entity") for word in words[::2]),
    )
    whole = Example(LabelledDocument(document, ("Ana", "Leo", "Eva", "Ian")), [torch.arange(8)])
    cut = openings([whole] * 30, seed=0)
    assert {each.document.text.strip() for each in cut} == {
        "Ana left",
        "Leo came",
        "Ana left Leo came",
        "Leo came Eva sang",
    }
    for each in cut:
        text, mentions = each.document.text, each.document.mentions
        assert tuple(text[m.start : m.end] for m in mentions) == each.labelled.chains
        assert [TEXT.split()[row] for row in each.prepared[0]] == text.split()
