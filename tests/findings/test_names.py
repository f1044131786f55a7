from itertools import permutations

from graphcoref.findings.names import entity_name, find_wording
from tests.trees import mention, parsed


def item(text, tag):
    first, *rest = text.split()
    words = ["x/X/2/dep", f"{first}/{tag}/0/root"]
    document = parsed(" ".join([*words, *(f"{w}/{tag}/2/flat" for w in rest), "./PUNCT/2/punct"]))
    return find_wording(document, mention(document, text))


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
    wording = find_wording(document, mention(document, "in Port Ellery", "entity"))
    assert entity_name([wording]) == "Port Ellery"


def test_a_pronoun_is_the_last_resort():
    assert entity_name([item("it", "PRON")] * 3 + [item("firm", "NOUN")]) == "firm"
    assert entity_name([item("it", "PRON")]) == "it"
