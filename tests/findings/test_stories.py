from dataclasses import replace

import numpy as np

from graphcoref.data import Document
from graphcoref.files import PACKAGE
from graphcoref.findings.copies import find_copies
from graphcoref.findings.stories import group_articles
from graphcoref.formats import read_documents
from tests.findings.marked import assembled

NEWS = read_documents(PACKAGE / "demo" / "news.jsonl").documents
WIRE = next(each for each in NEWS if each.id == "quake-2")


def groups(documents):
    numbers = group_articles(documents).tolist()
    return [
        sorted(each.text for each, own in zip(documents, numbers, strict=True) if own == number)
        for number in sorted(set(numbers))
    ]


def test_two_takeovers_and_a_quake_are_three_stories():
    stories = {
        (each.id.split("-")[0], n) for each, n in zip(NEWS, group_articles(NEWS), strict=True)
    }
    assert len(stories) == len({number for _, number in stories}) == 3


def test_order_and_ids_change_no_story():
    assert groups([replace(each, id=str(n)) for n, each in enumerate(NEWS[::-1])]) == groups(NEWS)


def test_like_articles_are_two_stories_if_months_lie_between():
    first = Document("a", "Employers added 90,000 jobs as unemployment fell.", "2024-03-01")
    second = Document("b", "Unemployment rose although employers added jobs.", "2024-03-02")
    assert len(groups([first, second])) == 1
    assert len(groups([first, replace(second, date="2024-06-01")])) == 2


def test_an_empty_text_is_a_story_of_its_own():
    assert sorted(group_articles([Document("a", ""), Document("b", ""), WIRE])) == [1, 2, 3]
    assert group_articles([]).tolist() == []


def test_a_copy_points_to_the_earliest_article_even_if_cut_or_late():
    cut = Document("cut", "New headline\n\n" + WIRE.text[50:300], "2025-01-01")
    assert find_copies([cut, *NEWS]) == {"quake-3": "quake-2", "cut": "quake-2"}
    assert len(groups([cut, *NEWS])) == 3


def test_an_article_that_adds_much_to_an_earlier_one_is_no_copy():
    longer = Document("b", WIRE.text + NEWS[0].text, "2024-04-01")
    assert find_copies([WIRE, longer]) == {}


FIRE = "A fire [destroyed|fire] the Orla mill on Monday. "


def test_what_the_articles_open_with_leads_and_a_bare_remark_does_not():
    result = assembled(
        f"Fire destroys Orla mill\n\n{FIRE}It is sad, a neighbour [said|remark].",
        "Is the mill cursed?\n\nFlames [gutted|fire] the Orla mill. It is sad, he [said|remark].",
    )
    [story], chains = result.stories, {chain.id: chain for chain in result.chains}
    assert story.name == "Fire destroys Orla mill"
    assert [chains[name].mentions[0].text for name in story.events] == ["destroyed", "said"]
    assert [document.story for document in result.documents] == [story.id] * 2


def test_copies_count_once_in_a_ranking():
    wire = "The Orla mill [closed|close] its gates after the fire at the Orla mill."
    others = [FIRE, "Flames [gutted|fire] the Orla mill in a fire."]
    once, often = assembled(*others, wire), assembled(*others, wire, wire, wire)
    assert {e.name: e.importance for e in often.events} == {
        e.name: e.importance for e in once.events
    }


def test_an_index_s_story_numbers_are_kept():
    result = assembled(FIRE, FIRE + "Nobody was hurt, police said.", story_numbers=np.array([7, 4]))
    assert {story.id: story.documents for story in result.stories} == {"st7": ("a",), "st4": ("b",)}
