from itertools import permutations

import pytest

from graphcoref.findings.names import entity_name, event_name
from tests.trees import mention, parsed


def item(text, tag, lemma=None, kind="entity", before="x"):
    first, *rest = text.split()
    words = [f"{before}/X/2/dep", f"{first}/{tag}/0/root/{lemma or first}"]
    document = parsed(" ".join([*words, *(f"{w}/{tag}/2/flat" for w in rest), "./PUNCT/2/punct"]))
    return document, mention(document, text, kind)


def test_an_entity_takes_its_fullest_proper_name_in_any_order():
    names = [item("Lund", "PROPN"), item("Lund", "PROPN"), item("Ana Lund", "PROPN")]
    orders = permutations([*names, item("she", "PRON"), item("chief", "NOUN")])
    assert {entity_name(order) for order in orders} == {"Ana Lund"}


def test_one_stray_long_span_does_not_name_a_large_chain():
    assert entity_name([item("Acme", "PROPN")] * 30 + [item("Acme Buys Zenith", "PROPN")]) == "Acme"


def test_a_word_that_once_sticks_to_a_full_name_is_left_out():
    names = [item("Ana Lund", "PROPN")] * 2 + [item("Ana Lund Tuesday", "PROPN")]
    assert entity_name(names) == "Ana Lund"


def test_a_title_names_a_chain_only_if_no_name_does():
    titles = [item("President", "PROPN")] * 5
    assert entity_name([*titles, item("Ana Lund", "PROPN")]) == "Ana Lund"
    assert entity_name([*titles, item("she", "PRON")]) == "President"


def test_a_place_is_named_without_its_preposition():
    document = parsed("in/ADP/3/case Port/PROPN/3/compound Ellery/PROPN/0/root")
    assert entity_name([(document, mention(document, "in Port Ellery", "entity"))]) == "Port Ellery"


def test_a_pronoun_is_the_last_resort():
    assert entity_name([item("it", "PRON")] * 3 + [item("firm", "NOUN")]) == "firm"
    assert entity_name([item("it", "PRON")]) == "it"


@pytest.mark.parametrize(
    ("trigger", "agent", "patient", "name"),
    [
        (("bought", "VERB", "buy"), "Acme", "Zenith", "Acme bought Zenith"),
        (("bought", "VERB", "buy"), None, "Zenith", "Zenith bought"),
        (("buying", "VERB", "buy"), None, "Zenith", "buying Zenith"),
        (("Takeover", "NOUN", "takeover"), "Acme", "Zenith", "Acme's takeover of Zenith"),
        (("attack", "NOUN", "attack"), "rebels", "Tarn", "rebels' attack on Tarn"),
        (("quake", "NOUN", "quake"), None, None, "quake"),
        (("quake", "NOUN", "quake"), None, "6.4", "quake"),
    ],
)
def test_an_event_is_named_by_its_trigger_and_participants(trigger, agent, patient, name):
    assert event_name([item(*trigger, kind="event")], agent, patient) == name


def test_an_infinitive_keeps_its_to():
    items = [item("buy", "VERB", kind="event", before="to")]
    assert event_name(items, "Acme", "Zenith") == "Acme to buy Zenith"


def test_an_event_takes_its_commonest_trigger_in_any_order():
    triggers = [("buying", "VERB", "buy"), ("bought", "VERB", "buy"), ("deal", "NOUN", "deal")]
    orders = permutations(item(*trigger, kind="event") for trigger in triggers)
    assert {event_name(order, "Acme", None) for order in orders} == {"Acme bought"}
