import pytest
import spacy
from spacy.tokens import Doc

TEXTS = [
    "Ana Ruiz was arrested on Monday. She denied any crime.",
    "Police arrested Ana Ruiz on Monday.",
]


def key_of(doc, text):
    return next(key for key, spans in doc.spans.items() if text in [span.text for span in spans])


@pytest.mark.parametrize("scope", ["collection", "document"])
def test_the_component_fills_doc_spans(scope):
    nlp = spacy.blank("en")
    nlp.add_pipe("graphcoref", config={"scope": scope})
    first, empty, second = nlp.pipe([TEXTS[0], "", TEXTS[1]])
    assert key_of(first, "She") == key_of(first, "Ana Ruiz")
    assert (key_of(first, "arrested") == key_of(second, "arrested")) == (scope == "collection")
    assert first.spans[key_of(first, "She")].attrs == {"kind": "entity", "name": "Ana Ruiz"}
    assert not empty.spans
    assert Doc(nlp.vocab).from_bytes(first.to_bytes()).spans.keys() == first.spans.keys()
