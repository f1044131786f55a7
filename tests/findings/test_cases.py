"""Small invented collections, from raw text with the shipped model. Never train on them."""

import subprocess
import sys
from datetime import date

import pytest

import graphcoref
from graphcoref.data import Days
from graphcoref.data.accounts import disputes

THEFT = [
    "Mayor Lena Ostrow did not steal the money, a jury found.",
    "Lena Ostrow never stole the money, her lawyer said.",
]
TAKEOVER = [
    "Corvex may buy Altamira next year, sources said.",
    "Corvex has no plans to buy Altamira, its chairman said.",
]
FIRE = [
    {"date": "2024-03-05", "text": "A fire destroyed the Orla mill on Monday."},
    {"date": "2024-03-06", "text": "The fire at the Orla mill two days ago injured six workers."},
    {
        "date": "2024-03-12",
        "text": "The owner of the Orla mill was arrested on Monday over the fire.",
    },
]
BLAST = [
    "The blast at the Orla mill killed 12 people, police said.",
    "The blast at the Orla mill killed 30 people, the union said.",
]


@pytest.fixture(scope="module")
def resolve():
    return graphcoref.load().resolve


def chains_of(result, *words):
    return [c for c in result.chains if any(each.text in words for each in c.mentions)]


def test_a_denied_theft_is_never_titled_as_one(resolve):
    titles = [event.name for event in chains_of(resolve(THEFT), "steal", "stole")]
    assert titles and all("did not steal" in each or "never stole" in each for each in titles)


def test_a_denied_theft_is_marked_negated(resolve):
    assert [event.status for event in chains_of(resolve(THEFT), "steal", "stole")] == ["negated"]


def test_a_rumour_and_its_denial_are_one_disputed_event(resolve):
    [event] = chains_of(resolve(TAKEOVER), "buy")
    statuses = {
        mention.document: mention.status for mention in event.mentions if mention.text == "buy"
    }
    assert (event.status, statuses) == ("disputed", {"doc1": "uncertain", "doc2": "negated"})


def test_days_are_read_against_each_article_s_date(resolve):
    result = resolve(FIRE)
    first, second = (Days(*[date(2024, 3, day)] * 2) for day in (4, 11))
    assert [event.date for event in chains_of(result, "fire")] == [first]
    assert [event.date for event in chains_of(result, "arrested")] == [second]


def test_the_mondays_of_two_weeks_are_two_days(resolve):
    mondays = chains_of(resolve(FIRE), "Monday")
    assert sorted(str(each.date and each.date.start) for each in mondays) == [
        "2024-03-04",
        "2024-03-11",
    ]


def test_two_tolls_are_one_event_with_two_sources(resolve):
    result = resolve(BLAST)
    [event], [dispute] = chains_of(result, "killed"), disputes(result)
    assert sorted((each.value, each.of) for each in event.figures) == [
        (12, "people"),
        (30, "people"),
    ]
    accounts = [(each.claim, each.speaker.name) for each in dispute.accounts]
    assert accounts == [("12 people", "police"), ("30 people", "union")]


def test_order_and_ids_change_no_finding(resolve):
    def findings(articles):
        result = resolve(articles)
        names = {chain.id: chain.name for chain in result.chains}
        events = [(each.name, each.date, each.importance) for each in result.events]
        return events, [(each.name, [*map(names.get, each.events)]) for each in result.stories]

    articles = [*FIRE, *BLAST, *THEFT]
    assert findings(articles[::-1]) == findings(articles)


def test_findings_need_no_torch():
    code = "import sys, graphcoref.findings.assembly; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
