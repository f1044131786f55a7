"""Small invented collections on which the first release mixed events up. Never train on them.

Their expectations are model-labelled. "1 fired#2" is the second "fired" of article 1.
"""

import json
from pathlib import Path

import pytest

from tests.collection.cases import chains_at, marked

CASES = list(
    map(json.loads, Path(__file__).with_name("which_event.jsonl").read_text().splitlines())
)

# Among the model card's known failures. Weights that mend one must take it off both lists.
FAILING = {
    "two_crashes_and_two_groundings": "a month does not clash with a weekday",
    "one_crash": '"overturned" is not linked to "crash"',
    "two_warehouses_apart": "the fires part, but not the rescues and the warehouses",
    "one_fire_in_other_words": '"burning" is no mention, and "pulled" is not linked to "rescued"',
}


@pytest.mark.parametrize("case", marked(CASES, FAILING))
def test_each_happening_is_one_chain_of_its_own(resolver, case):
    result = resolver.resolve(case["texts"])
    for kind in ("event", "entity"):
        assert chains_at(result, case.get(kind, []), kind) == case.get(kind, [])


def test_no_chain_of_statements_has_two_speakers(resolver):
    result = resolver.resolve(
        [
            "Varga said the chief had lost the trust of his officers. Deputy chief Nina Hale said "
            "that was false. Varga told reporters that he had decided alone.",
            "Hale told senators that the chief had broad support. Varga said the chief was a "
            "showman.",
        ]
    )
    statements = [e for e in result.events if e.mentions[0].text in ("said", "told")]
    speakers = [
        {a.entity.name.split()[-1] for a in event.arguments if a.role == "agent"}
        for event in statements
    ]
    assert {frozenset(each) for each in speakers} == {frozenset({"Varga"}), frozenset({"Hale"})}


def test_a_demonstrative_is_no_candidate_for_another_article(resolver):
    texts = [
        'The bridge collapsed on Monday. "This was a tragedy," the mayor said.',
        'A jury acquitted the builder. "This was a tragedy," his lawyer said.',
    ]
    graphs = resolver.graphs(texts)
    mentions = [(d.id, d.text[m.start : m.end]) for d in graphs.documents for m in d.mentions]
    pairs = zip(*(ends.tolist() for ends in graphs.candidates.edges()), strict=True)
    across = {
        mentions[end][1] for a, b in pairs if mentions[a][0] != mentions[b][0] for end in (a, b)
    }
    assert [text for _, text in mentions].count("This") == 2
    assert "collapsed" in across
    assert "This" not in across
