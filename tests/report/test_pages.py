import re
from pathlib import Path

import pytest

from graphcoref.data import Result
from tests.report.results import newsroom
from tests.report.steps import GRAPH, expect, labels, open_list, press, row

SMALL_CONTROLS = """[...document.querySelectorAll("button, select, a, input:not([type=checkbox])")]
    .map(control => [control.outerHTML, control.getBoundingClientRect()])
    .filter(([, {width, height}]) => width && Math.min(width, height) < 43.5)"""


def test_the_report_opens_on_the_stories_each_with_its_timeline(show):
    page = show(newsroom())
    expect(page.locator(".card h2")).to_have_text(["Fire at the mill", "The king steps down"])
    fire = page.locator(".card").first
    expect(fire.locator(".eyebrow")).to_have_text("4–7 Mar 2024 · 3 articles · 2 outlets")
    press(fire, "Show more (1 left)")
    expect(fire.locator(".moment .name")).to_contain_text(
        ["fire", "killed", "blamed", "visited", "doors locked", "inquiry"]
    )
    reported = "{} Mar 2024 first reported".format
    expect(fire.locator(".when")).to_have_text(
        ["3 Mar 2024", reported(4), "", "5 Mar 2024", reported(5), "Apr 2024"]
    )


def test_a_story_has_a_page_whose_timeline_stays_while_its_events_are_read(show):
    page = show(newsroom())
    row(page, "Fire at the mill").click()
    expect(page.locator(".index .line")).to_have_count(3)
    page.get_by_label("Dated events only").check()
    page.locator(".moment .line", has_text="visited").click()
    expect(page.locator("#chain h2")).to_have_text("visited")
    expect(page.locator(".moment .name")).to_contain_text(["fire", "visited", "inquiry"])
    expect(page.locator(".moment")).to_have_count(3)
    page.locator(".index .line").last.click()
    expect(page.locator("article mark", has_text="Nimbus Group")).to_be_focused()


def test_status_figures_and_outlets_show_wherever_an_event_does(show):
    page = show(newsroom(), fragment="#list=event")
    for place in ("#list .row", "#page .line", "#chain .line"):
        killed = page.locator(place, has_text="killed")
        for words in ("figures differ", "9 people (Evening Post)", "Reuters, Evening Post"):
            expect(killed).to_contain_text(words)
        locked = page.locator(place, has_text="locked").locator(".name")
        expect(locked).to_have_text("doors locked disputed")
    expect(row(page, "inquiry").locator(".tag")).to_have_text("planned")
    row(page, "killed").click()
    press(page, "Graph")
    assert labels(page) == ["killed (figures differ)"]
    page.locator("#graph").hover(position=page.evaluate(f"{GRAPH}.$id('ev2').renderedPosition()"))
    expect(page.locator("#graph")).to_have_attribute("title", re.compile(r"12 people \(Reuters\)"))


@pytest.mark.parametrize(
    ("event", "claims", "words"),
    [
        ("ev5", ["Negated", "Given as fact"], ["did not lock", "locked the doors"]),
        ("ev2", ["12 people", "9 people"], ["killed 12", "killed 9"]),
    ],
)
def test_a_dispute_gives_each_side_in_its_own_words(show, event, claims, words):
    page = show(newsroom(), fragment=f"#{event}&outlet=Reuters")
    expect(page.locator(".dispute h4")).to_have_text(claims)
    expect(page.locator(".dispute .context")).to_contain_text(words)


def test_a_person_has_a_page_of_wordings_dated_events_and_quotes(show):
    page = show(newsroom())
    press(page.locator(".card").first, "Karin Møller")
    expect(page.locator(".wording")).to_have_text(["Karin Møller 1", "she 1", "mayor 1"])
    expect(page.locator(".moment")).to_contain_text(["blamed", "5 Mar 2024visited"])
    expect(page.locator("blockquote")).to_have_text("“We warned them twice”")
    page.locator(".quote .source", has_text="Reuters · 4 Mar 2024").click()
    expect(page.locator("article mark", has_text="she")).to_be_focused()


def test_a_result_without_stories_opens_on_its_first_event(show):
    result = Result.load(Path(__file__).parents[1] / "stored" / "result-1.json")
    page = show(result)
    expect(page.locator("#chain h2")).to_have_text(page.locator(".row .name").first.inner_text())
    expect(page.locator("article .selected").first).to_be_visible()
    expect(
        page.locator("#page-tab:visible, #story:visible, [data-list=story]:visible")
    ).to_have_count(0)
    open_list(page, "entity")
    expect(page.locator(".row")).to_have_count(len(result.entities))
    page.locator(".row").first.click()
    expect(page.locator(".wording").first).to_be_visible()


def test_on_a_phone_every_control_is_finger_sized_and_nothing_scrolls_sideways(show):
    page = show(newsroom(), width=390)
    press(page, "Filters")
    for address in ["st1", "en1", "ev5", "ev5&pane=articles", "ev5&pane=graph", "pane=list", ""]:
        page.evaluate("hash => location.hash = hash", address)
        assert page.evaluate(SMALL_CONTROLS) == []
        widths = page.locator("html, .scroller:visible").evaluate_all(
            "l => l.map(e => e.scrollWidth)"
        )
        assert max(widths) == 390
