"""Small invented collections on which the first release mixed people up. Never train on them.

Their expectations are model-labelled. "1 Brandt#2" is the second "Brandt" of article 1.
"""

import json
from pathlib import Path

import pytest

from tests.collection.cases import chains_at, marked

CASES = list(map(json.loads, Path(__file__).with_name("who_is_who.jsonl").read_text().splitlines()))

# Among the model card's known failures. Weights that mend one must take it off both lists.
FAILING = {
    "he_and_him": 'both pronouns of "He also fined him" go to one man',
    "it_in_three_articles": 'an "it" is taken for an event',
}


@pytest.mark.parametrize("case", marked(CASES, FAILING))
def test_each_referent_is_one_chain_of_its_own(resolver, case):
    result = resolver.resolve(case["texts"])
    assert chains_at(result, case["referents"], "entity") == case["referents"]


def test_a_deed_goes_to_the_right_people(resolver):
    result = resolver.resolve(CASES[0]["texts"])
    firings = [event for event in result.events if event.mentions[0].text == "fired"]
    roles = {(a.role, a.entity.name) for event in firings for a in event.arguments}
    assert {role for role in roles if role[0] in ("agent", "patient")} == {
        ("agent", "Odell Varga"),
        ("patient", "Tomas Brandt"),
    }


def test_no_span_runs_over_a_line_of_a_list_or_a_paragraph_break(resolver):
    result = resolver.resolve([*CASES[4]["texts"], "Bank of\n\nNew\n\nYork sued Ana\n\nRuiz."])
    assert len([m for m in result.mentions if m.document == "doc1" and m.text.istitle()]) == 6
    assert not any("\n" in mention.text for mention in result.mentions)
