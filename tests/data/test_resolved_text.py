from dataclasses import replace

import pytest

from graphcoref.data import Parse
from graphcoref.errors import InputError
from tests.formats.results import marked


@pytest.mark.parametrize(
    ("markup", "resolved"),
    [
        ("{Ana:en1} left. {She:en1} took {her:en1} bag.", "Ana left. Ana took Ana's bag."),
        ("{Ana:en1} came; we gave {her:en1} a pen.", "Ana came; we gave Ana a pen."),
        ("{Acme:en1} grew, and so did {the firm:en1}.", "Acme grew, and so did the firm."),
        ("Acme {won:ev1}. {It:ev1} was luck.", "Acme won. It was luck."),
        ("{He:en1} lost {his:en1} hat.", "He lost his hat."),
        ("{Ana:en1} hurt {herself:en1}. {I:en1} am fine.", "Ana hurt herself. I am fine."),
        ("{The owls:en1} ate {their:en1} prey.", "The owls ate the owls' prey."),
        ("Ask {the owls:en1}. {They:en1}'re wise.", "Ask the owls. The owls are wise."),
        ("{Tech:en1} or {IT:en1}", "Tech or IT"),
        (
            "{Ana:en1} sold {{her:en1} firm:en2}. {It:en2} sank.",
            "Ana sold Ana's firm. Ana's firm sank.",
        ),
    ],
)
def test_only_entity_pronouns_are_replaced(markup, resolved):
    assert marked(markup).resolved_text("a") == resolved


def test_a_name_comes_from_another_document():
    result = marked("{She:en1} won.", "{Ana Diaz:en1} ran.", names={"en1": "Ana Diaz"})
    assert result.resolved_text("a") == "Ana Diaz won."


def test_the_parse_tells_objects_from_possessives_and_nouns_from_names():
    result = marked("{Mayor:en1} : give {her:en1} time")
    parse = Parse(
        lemmas=("mayor", ":", "give", "she", "time"),
        tags=("NOUN", "PUNCT", "VERB", "PRON", "NOUN"),
        heads=(-1, 0, 0, 2, 2),
        relations=("root", "punct", "parataxis", "iobj", "obj"),
    )
    result.documents[0] = replace(result.documents[0], parse=parse)
    assert result.resolved_text("a") == "Mayor : give the mayor time"


def test_an_unknown_document_is_named():
    with pytest.raises(InputError, match='no document "z"'):
        marked("Hi").resolved_text("z")
