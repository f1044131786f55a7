import re
from dataclasses import replace

import numpy as np
import pytest

from graphcoref import Document, Index
from graphcoref.collection import partition
from graphcoref.collection.blocks import Limits
from graphcoref.collection.constraints import CollectionConstraints
from graphcoref.collection.partition import Partition
from graphcoref.collection.wordings import Wordings
from graphcoref.data import MentionSpan
from graphcoref.errors import GraphcorefWarning, InputError
from graphcoref.formats import Corrections, NameRule
from graphcoref.model.outcome import Linking
from tests.collection.index.helpers import resolver


def marked(name, text):
    """A document with an entity in each pair of brackets, and an event in each of braces."""
    spans = [
        MentionSpan(m.start() - 2 * n, m.end() - 2 * n - 2, "entity" if m[1] else "event")
        for n, m in enumerate(re.finditer(r"(\[.*?\])|\{.*?\}", text))
    ]
    return Document(name, re.sub(r"[][{}]", "", text), mentions=tuple(spans))


def chain_ids(result, *texts):
    return {mention.chain for mention in result.mentions if mention.text in texts}


def same(*names):
    return {"relation": "same", "names": names}


def different(*names):
    return {"relation": "different", "names": names}


def rename(name, to):
    return {"relation": "rename", "names": [name], "to": to}


FIRMS = [
    marked("a", "[Zephyr Labs] {opened} a plant. [Zephyr] said that [it] would hire 200 people."),
    marked("b", "[Nimbus Group] lost a court case on Friday. [Nimbus] will appeal."),
]
PEOPLE = [
    marked("c", "Mayor [Ana Ruiz] opened the bridge in Lima. [She] thanked the builders."),
    marked("d", "Mayor [Ana M. Ruiz] opened the bridge in Lima, and said that [she] was glad."),
]
LATER = marked("e", "[Ana M. Ruiz] opened the bridge with [Nimbus Group], [her] office said.")
RULES = [same("Zephyr Labs", "Nimbus Group"), different("Ana Ruiz", "Ana M. Ruiz")]


def assert_obeyed(result):
    assert len(chain_ids(result, "Zephyr Labs", "Zephyr", "it", "Nimbus Group", "Nimbus")) == 1
    one, other = (
        chain_ids(result, "Ana Ruiz", "She"),
        chain_ids(result, "Ana M. Ruiz", "she", "her"),
    )
    assert len(one) == len(other) == 1 and one != other


@pytest.fixture
def index(tmp_path):
    index = Index(tmp_path, resolver())
    index.add(FIRMS + PEOPLE)
    return index


def test_without_rules_the_model_says_otherwise():
    result = resolver().resolve(FIRMS + PEOPLE)
    assert len(chain_ids(result, "Zephyr Labs", "Nimbus Group")) == 2
    assert len(chain_ids(result, "Ana Ruiz", "Ana M. Ruiz")) == 1


@pytest.mark.parametrize("limits", [None, Limits(exact=0, block=16)])
def test_rules_hold_for_names_and_their_pronouns_within_and_across_blocks(limits):
    assert_obeyed(resolver(limits).resolve([*FIRMS, *PEOPLE, LATER], corrections=RULES))


def test_rules_hold_for_the_mentions_that_the_model_is_not_shown(monkeypatch):
    monkeypatch.setattr(partition, "_spread", lambda rows: rows[:0])
    assert_obeyed(resolver().resolve([*FIRMS, *PEOPLE, LATER], corrections=RULES))


def test_two_short_names_bring_their_full_names_along():
    result = resolver().resolve(FIRMS, corrections=[same("Zephyr", "Nimbus")])
    assert len(chain_ids(result, "Zephyr Labs", "Nimbus Group")) == 1


def test_no_rule_takes_a_chain_out_of_its_document_when_that_is_the_scope():
    result = resolver().resolve(FIRMS, corrections=RULES[:1], scope="document")
    assert len(chain_ids(result, "Zephyr Labs", "Nimbus Group")) == 2


def test_rules_hold_in_an_index_and_for_articles_added_later(index):
    index.correct([*RULES, rename("Nimbus Group", "Skyward")])
    assert_obeyed(index.export())
    index.add([LATER])
    assert_obeyed(result := index.export())
    assert {c.id for c in result.chains if c.name == "Skyward"} == chain_ids(result, "Zephyr")


def test_a_rule_waits_for_a_name_that_no_article_has_yet(index):
    with pytest.warns(GraphcorefWarning, match='"Zefyr Labs". Did you mean "Zephyr Labs"'):
        index.correct([same("Zefyr Labs", "Nimbus Group")])
    index.add([marked("f", "[Zefyr Labs] sells kites.")])
    assert len(chain_ids(index.export(), "Zefyr Labs", "Nimbus Group")) == 1


def test_a_rule_against_an_earlier_one_changes_nothing_unless_it_should_replace(index):
    index.correct(RULES[:1])
    before, opposite = index.export().to_dict(), [different("Nimbus Group", "Zephyr Labs")]
    with pytest.raises(InputError, match=r'"Zephyr Labs" \(among the index.*--replace'):
        index.add([LATER], corrections=opposite)
    with pytest.raises(InputError, match="earlier corrections"):
        index.correct(opposite)
    assert index.export().to_dict() == before
    index.correct(opposite, replace=True)
    result = index.export()
    assert len(chain_ids(result, "Zephyr Labs", "Zephyr", "it")) == 1
    assert chain_ids(result, "Zephyr").isdisjoint(chain_ids(result, "Nimbus Group", "Nimbus"))


@pytest.mark.parametrize(("rule", "relation"), [(same, "cannot-link"), (different, "must-link")])
def test_a_rule_against_a_pair_of_mentions_is_refused(rule, relation):
    pair = {"relation": relation, "mentions": [("a", 0, 11), ("b", 0, 12)]}
    with pytest.raises(InputError, match=r"item \d.*cannot be linked.*a\[0:11\].*item \d"):
        resolver().resolve(FIRMS, corrections=[rule("Zephyr Labs", "Nimbus Group"), pair])


def test_an_event_is_renamed_by_a_mention_until_its_article_is_removed(index):
    for title in ("First try", "The opening"):
        index.correct([{"relation": "rename", "mentions": [("a", 12, 18)], "to": title}])
    assert [event.name for event in index.export().events] == ["The opening"]
    index.remove("a")
    assert index.export().events == []


def test_a_name_matches_whole_wordings_and_no_pronoun():
    text = "[The  US’s] [us] [Apple] [apple] [APPLE] [Apple Inc.] [It]"
    wordings = Wordings([marked("a", text)], Corrections())
    found = {name: wordings.rows(name).tolist() for name in ("US", "Apple", "apple", "it")}
    assert found == {"US": [0], "Apple": [2, 4], "apple": [2, 3, 4], "it": []}


def test_a_name_is_found_where_its_title_is_left_out_or_it_is_cut_in_two():
    titled = "King [Salman], [Salman], Viking [Salman]"
    document = marked("a", f"{titled}, [Nimbus] [Group], King of [Jordan], [Oslo] [Bank]")
    *others, oslo, bank = document.mentions
    document = replace(document, mentions=(*others, replace(oslo, type="place"), bank))
    expected = {
        "King Salman": [0],
        "Salman": [1, 2],
        "Nimbus Group": [3, 4],
        "King of Jordan": [],
        "Oslo Bank": [7],
    }
    wordings = Wordings([document], Corrections(rules=(NameRule("different", tuple(expected)),)))
    assert {name: wordings.rows(name).tolist() for name in expected} == expected


def test_a_cut_leaves_each_article_its_short_names_however_well_they_match_across():
    # Rows: "Ana Ruiz" and "Ruiz" in one article, "Ana M. Ruiz" and "Ruiz" in another.
    links, scores = np.array([[0, 1], [1, 3], [0, 2]]), np.array([0.8, 0.99, 0.9])
    rule = CollectionConstraints(
        different=[(np.array([0]), np.array([2]))], documents=np.array([0, 0, 1, 1])
    )
    cut = Partition.obeying(Linking(np.zeros(4, int), np.ones(4), links, scores), rule)
    assert cut.labels.tolist() == [0, 0, 1, 1]


def test_two_common_names_do_not_cost_the_product_of_their_mentions():
    rows = np.arange(20_000)
    rule = CollectionConstraints(different=[(rows[::2], rows[1::2])], documents=rows // 10)
    singletons = replace(Linking.empty(), labels=rows, confidence=np.zeros(len(rows)))
    start = Partition.obeying(singletons, rule)
    assert 0 < len(start.within(rows).barred) <= partition.MOST_BARRED**2
    one_chain = replace(singletons, labels=0 * rows)
    assert (start.absorb([(rows, one_chain)], fresh=0).labels == rows % 2).all()
