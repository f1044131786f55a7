import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphcoref.data import ENTITY_TYPES, KINDS, ROLES, Document, MentionSpan
from graphcoref.graphs.dependency.roles.finding import find_roles
from tests.trees import mention, parsed

TYPES = {"Monday": "time", "Tarn": "place"}
ENTITIES = ("Acme", "Zenith", "Orbis", "Lund", "firm", *TYPES)


def roles(notation, trigger, *other_events):
    document = parsed(notation)
    names = [name for name in ENTITIES if name in document.words]
    mentions = [mention(document, name, type=TYPES.get(name, "organization")) for name in names]
    mentions += [mention(document, text, "event") for text in (trigger, *other_events)]
    found = find_roles(document, mentions)
    return {names[entity]: role for event, entity, role in found if event == len(names)}


ACME_BUYS_ZENITH = {
    "active": ("bought", "Acme/PROPN/2/nsubj bought/VERB/0/root/buy Zenith/PROPN/2/obj"),
    "passive": (
        "bought",
        "Zenith/PROPN/3/nsubj:pass was/AUX/3/aux:pass bought/VERB/0/root/buy by/ADP/5/case "
        "Acme/PROPN/3/obl:agent",
    ),
    "nominal": (
        "purchase",
        "Acme/PROPN/3/nmod:poss 's/PART/1/case purchase/NOUN/0/root of/ADP/5/case "
        "Zenith/PROPN/3/nmod",
    ),
    "nominal passive": (
        "purchase",
        "Zenith/PROPN/3/nmod:poss 's/PART/1/case purchase/NOUN/0/root by/ADP/5/case "
        "Acme/PROPN/3/nmod",
    ),
    "compound": (
        "deal",
        "Acme/PROPN/4/nmod:poss 's/PART/1/case Zenith/PROPN/4/compound deal/NOUN/0/root",
    ),
    "headline passive": (
        "bought",
        "Zenith/PROPN/2/nsubj bought/VERB/0/root/buy by/ADP/4/case Acme/PROPN/2/obl",
    ),
    "light verb": (
        "bid",
        "Acme/PROPN/2/nsubj made/VERB/0/root/make a/DET/4/det bid/NOUN/2/obj for/ADP/6/case "
        "Zenith/PROPN/4/nmod",
    ),
    "subject control": (
        "buy",
        "Acme/PROPN/2/nsubj agreed/VERB/0/root/agree to/PART/4/mark buy/VERB/2/xcomp "
        "Zenith/PROPN/4/obj",
    ),
    "object control": (
        "buy",
        "Lund/PROPN/2/nsubj urged/VERB/0/root/urge Acme/PROPN/2/iobj to/PART/5/mark "
        "buy/VERB/2/xcomp Zenith/PROPN/5/obj",
    ),
    "noun control": (
        "buy",
        "Acme/PROPN/3/nmod:poss 's/PART/1/case plan/NOUN/0/root to/PART/5/mark buy/VERB/3/acl "
        "Zenith/PROPN/5/obj",
    ),
    "coordinated verbs": (
        "bought",
        "Acme/PROPN/2/nsubj grew/VERB/0/root/grow and/CCONJ/4/cc bought/VERB/2/conj/buy "
        "Zenith/PROPN/4/obj",
    ),
    "shared object": (
        "sold",
        "Acme/PROPN/2/nsubj bought/VERB/0/root/buy and/CCONJ/4/cc sold/VERB/2/conj/sell "
        "Zenith/PROPN/2/obj",
    ),
    "subject relative": (
        "bought",
        "Acme/PROPN/0/root which/PRON/3/nsubj bought/VERB/1/acl:relcl/buy Zenith/PROPN/3/obj",
    ),
    "object relative": (
        "bought",
        "Zenith/PROPN/0/root which/PRON/4/obj Acme/PROPN/4/nsubj bought/VERB/1/acl:relcl/buy",
    ),
    "bare relative": (
        "bought",
        "Zenith/PROPN/0/root Acme/PROPN/3/nsubj bought/VERB/1/acl:relcl/buy",
    ),
    "past participle": (
        "bought",
        "Zenith/PROPN/0/root bought/VERB/1/acl/buy by/ADP/4/case Acme/PROPN/2/obl",
    ),
    "present participle": (
        "buying",
        "Acme/PROPN/2/nsubj grew/VERB/0/root/grow buying/VERB/2/advcl/buy Zenith/PROPN/3/obj",
    ),
    "below unlabelled nouns": (
        "bought",
        "Acme/PROPN/2/compound managers/NOUN/3/nsubj bought/VERB/0/root/buy half/NOUN/3/obj "
        "of/ADP/6/case Zenith/PROPN/4/nmod",
    ),
    "preposition in the trigger": (
        "bought into",
        "Acme/PROPN/2/nsubj bought/VERB/0/root/buy into/ADP/4/case Zenith/PROPN/2/obl",
    ),
}


@pytest.mark.parametrize("wording", ACME_BUYS_ZENITH)
def test_every_wording_gives_the_same_agent_and_patient(wording):
    trigger, notation = ACME_BUYS_ZENITH[wording]
    assert roles(notation, trigger) == {"Acme": "agent", "Zenith": "patient"}


def test_coordinated_and_apposed_entities_share_a_role():
    notation = (
        "Acme/PROPN/4/nsubj and/CCONJ/3/cc Orbis/PROPN/1/conj bought/VERB/0/root/buy "
        "Zenith/PROPN/4/obj a/DET/7/det firm/NOUN/5/appos"
    )
    expected = {"Acme": "agent", "Orbis": "agent", "Zenith": "patient", "firm": "patient"}
    assert roles(notation, "bought") == expected


def test_time_and_place_come_from_the_entity_type():
    notation = (
        "Lund/PROPN/2/nsubj died/VERB/0/root/die in/ADP/4/case Tarn/PROPN/2/obl on/ADP/6/case "
        "Monday/PROPN/2/obl with/ADP/8/case Acme/PROPN/2/obl"
    )
    expected = {"Lund": "patient", "Tarn": "place", "Monday": "time", "Acme": "other"}
    assert roles(notation, "died") == expected


def test_a_place_can_act():
    assert roles("Tarn/PROPN/2/nsubj voted/VERB/0/root/vote", "voted") == {"Tarn": "agent"}


def test_an_event_does_not_take_the_arguments_of_the_event_below_it():
    notation = (
        "Lund/PROPN/2/nsubj praised/VERB/0/root/praise sale/NOUN/2/obj of/ADP/5/case "
        "Zenith/PROPN/3/nmod"
    )
    assert roles(notation, "praised", "sale") == {"Lund": "agent"}


def test_a_learned_role_does_not_pass_to_the_owner_of_an_unmarked_thing():
    document = parsed(
        "Lund/PROPN/2/nsubj doubted/VERB/0/root/doubt Acme/PROPN/5/nmod:poss 's/PART/3/case "
        "chances/NOUN/2/obj"
    )
    mentions = [mention(document, "doubted", "event")]
    mentions += [mention(document, name) for name in ("Lund", "Acme")]
    assert find_roles(document, mentions, {0: [(0, "agent"), (4, "patient")]}) == [(0, 1, "agent")]


def test_an_empty_document_has_no_roles():
    assert find_roles(Document("empty", ""), []) == []


RELATIONS = "nsubj obj conj appos acl acl:relcl xcomp advcl obl nmod nmod:poss compound case"


@given(st.data())
def test_any_tree_gives_one_known_role_to_a_pair(data):
    def pick(choices):
        return data.draw(st.sampled_from(choices))

    items = ["made/VERB/0/root/make"] + [
        f"{pick(['of', 'by', 'which', 'sold'])}/{pick(['NOUN', 'VERB'])}/{pick(range(1, at + 1))}/"
        + pick(RELATIONS.split())
        for at in range(1, 12)
    ]
    document = parsed(" ".join(items))
    mentions = [MentionSpan(*span, pick(KINDS), pick(ENTITY_TYPES)) for span in document.tokens]
    found = find_roles(document, mentions)
    assert len({triple[:2] for triple in found}) == len(found)
    for event, entity, role in found:
        assert (mentions[event].kind, mentions[entity].kind) == ("event", "entity")
        assert role in ROLES
