"""The status, days and disputes of a chain, from those of its mentions."""

from datetime import date

import numpy as np
import pytest

from graphcoref.data import Days, Mention
from graphcoref.data.accounts import disputes
from graphcoref.findings.dating import Vote, agreed_days, event_days
from graphcoref.findings.status import chain_status
from tests.findings.marked import assembled, event


@pytest.mark.parametrize(
    ("statuses", "expected"),
    [
        ([None, None], None),
        (["negated", "negated"], "negated"),
        (["negated", "uncertain"], "disputed"),
        (["planned", "planned", "stated"], "stated"),
        (["stated", "stated", "uncertain"], "stated"),
        (["stated", "planned", "planned"], "planned"),
        (["stated", "uncertain"], "uncertain"),
    ],
)
def test_a_chain_s_status_from_one_article_a_day(statuses, expected):
    mentions = [
        Mention(f"m{n}", str(n), 0, 1, "x", "event", "ev1", 1, status=status)
        for n, status in enumerate(statuses)
    ]
    assert chain_status(mentions, {str(n): f"2024-03-0{n + 1}" for n in range(3)}) == expected


def march(first, last=None):
    return Days(date(2024, 3, first), date(2024, 3, last or first))


def votes(*days):
    return [Vote(str(number), each) for number, each in enumerate(days)]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ([], None),
        ([march(1, 31), march(4)], march(4)),
        ([march(4), march(11)], None),
        ([march(4), march(4), march(11), march(1, 31)], None),
        ([march(4)] * 4 + [march(11)], march(4)),
        ([march(4), march(5)], march(4, 5)),
        ([march(1, 10), march(11, 20)], None),
    ],
)
def test_days_hold_only_if_the_articles_agree(given, expected):
    assert agreed_days(votes(*given)) == expected


def test_articles_that_give_only_the_month_outvote_no_day():
    assert agreed_days(votes(march(4), march(11), *[march(1, 31)] * 6)) is None


def test_one_article_does_not_date_a_title_from_another():
    assert event_days(votes(march(4)), None, articles=3) is None
    assert event_days(votes(march(4), march(4)), None, articles=3) == march(4)
    assert event_days(votes(*[march(4)] * 4, march(11)), march(11), articles=5) is None


def test_only_a_dated_article_dates_its_monday():
    text = "The mill [burned|e] on [Monday|t:time]."
    assert [chain.date for chain in assembled(text, dates=["2024-03-05"]).chains] == [march(4)] * 2
    assert [chain.date for chain in assembled(text).chains] == [None] * 2
    assert event("The mill [burned|e].", dates=["2024-03-05"]).date is None


def toll(number, source):
    return f"The blast [killed|e:stated] {number} people, [{source}|{source}:person] said."


def told(result):
    return [
        (dispute.about, [(each.claim, each.speaker.name) for each in dispute.accounts])
        for dispute in disputes(result)
    ]


def test_figures_that_differ_show_who_gives_each():
    result = assembled(toll(12, "Ruiz"), toll(30, "Diaz"))
    assert told(result) == [("figures", [("12 people", "Ruiz"), ("30 people", "Diaz")])]
    assert result.events[0].name in {
        f"{s}: The blast killed {n} people" for s, n in [("Ruiz", 12), ("Diaz", 30)]
    }


@pytest.mark.parametrize(
    ("number", "source"), [(30, "Diaz"), ("at least 12", "Diaz"), (12, "Ruiz")]
)
def test_a_lower_bound_or_one_source_s_update_is_no_dispute(number, source):
    assert told(assembled(toll(number, source), toll(30, "Ruiz"))) == []


def test_a_denial_shows_who_says_what():
    result = assembled(
        "The mayor [lied|e:stated], [Diaz|d:person] said.",
        "The mayor never [lied|e:negated], [Ruiz|r:person] said.",
    )
    assert told(result) == [("status", [("negated", "Ruiz"), ("stated", "Diaz")])]


def test_a_plan_does_not_take_the_day_of_its_announcement():
    text = "Ruiz announced that the mill would [move|e] to Lima back in December."
    assert event(text, dates=["2024-05-14"]).date is None


def test_the_figures_of_two_stories_are_no_dispute():
    texts = "The fire [killed|e] 12 people.", "The fire [killed|e] 30 people."
    assert disputes(assembled(*texts, story_numbers=np.array([1, 1])))
    assert not disputes(assembled(*texts, story_numbers=np.array([1, 2])))
