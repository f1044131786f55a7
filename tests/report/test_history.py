import pytest

from tests.report.results import busy_person, change, newsroom
from tests.report.steps import GRAPH, back, enter, expect, open_list, press, row, settle, travel

SCROLL = "(pane, top) => pane.scrollTop = top"
TOP = "pane => pane.scrollTop"


def test_back_returns_to_the_search_and_the_earlier_event(show):
    page = show(newsroom(), fragment="#ev3")
    enter(page, "search", "Karin Møller")
    open_list(page, "entity")
    row(page, "Karin Møller").click()
    expect(page.locator("#page h2")).to_have_text("Karin Møller")
    back(page)
    expect(page.locator("#search")).to_have_value("Karin Møller")
    expect(page.locator("#chain h2")).to_have_text("Karin Møller blamed Tarn Holdings")
    back(page)
    expect(page.locator(".row .name")).to_have_text(
        ["Karin Møller blamed Tarn Holdings", "visited"]
    )
    travel(page, 2)
    expect(page.locator("#page h2")).to_have_text("Karin Møller")


def test_on_a_phone_back_returns_to_the_list_and_to_the_graph(show):
    page = show(newsroom(), width=390, fragment="#list=event&pane=list")
    row(page, "blamed").click()
    expect(page.locator("section:visible")).to_have_id("chain-pane")
    back(page)
    expect(page.locator("section:visible")).to_have_id("list-pane")

    row(page, "blamed").click()
    press(page, "Graph")
    page.locator("#graph").click(position=page.evaluate(f"{GRAPH}.$id('en1').renderedPosition()"))
    expect(page.locator("#graph-caption")).to_have_text("Nearest to “Karin Møller”")
    back(page)
    expect(page.locator("section:visible")).to_have_id("graph-pane")
    expect(page.locator("#graph-caption")).to_contain_text("blamed")


def test_the_address_alone_brings_back_the_whole_view(show):
    page = show(newsroom())
    page.locator("#outlet").select_option("Reuters")
    settle(page, "outlet")
    enter(page, "confidence", 50)
    enter(page, "search", "fire & ")
    enter(page, "search", "fire")
    open_list(page, "event")
    row(page, "fire").click()
    press(page, "Graph")
    other = show(newsroom(), fragment=page.evaluate("location.hash"))
    expect(other.locator("main")).to_have_text(
        page.locator("main").inner_text(), use_inner_text=True
    )
    expect(other.locator("#graph")).to_be_visible()
    expect(other.locator("#outlet")).to_have_value("Reuters")


def test_typing_a_search_is_one_step_back(show):
    page = show(newsroom())
    for words in ["f", "fi", "fire"]:
        enter(page, "search", words)
    back(page)
    expect(page.locator("#search")).to_have_value("")


def test_an_address_with_no_such_chain_says_so(show):
    page = show(newsroom(), width=390, fragment="#ev9999&story=st9&pane=nowhere&confidence=x")
    expect(page.locator("section:visible")).to_contain_text("There is no chain “ev9999”")
    expect(page.locator("[aria-current=true]")).to_have_count(0)


@pytest.mark.parametrize("entity", [10, 100])
def test_an_entitys_address_opens_its_tab_with_its_row_in_view(show, entity):
    page = show(busy_person(), fragment=f"#en{entity}")
    expect(page.locator("[data-list=entity]")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".row[aria-current=true] .name")).to_have_text(f"thing{entity}")
    expect(page.locator(".row[aria-current=true]")).to_be_in_viewport(ratio=0.9)


def test_back_and_a_reload_keep_what_was_scrolled_and_unfolded(show):
    page = show(busy_person(), fragment="#en999&pane=articles")
    panes = ["#list", "#chain", "#articles", ".text >> nth=5"]
    for pane in panes[:3]:
        page.locator(f"{pane} > .more button").click()
    for pane, top in zip(panes, [3000, 4000, 1100, 90], strict=True):
        page.locator(pane).evaluate(SCROLL, top)
    open_list(page, "event")
    page.locator(".row").first.click()
    for step in (lambda: travel(page, -2), page.reload):
        step()
        assert [page.locator(pane).evaluate(TOP) for pane in panes] == [3000, 4000, 1100, 90]
        assert [page.locator(x).count() for x in (".row", ".mention", "article")] == [100, 60, 16]


def test_the_slider_keeps_the_reader_at_the_same_row(show):
    result = busy_person()
    for event in range(6):
        change(result, f"d{event // 3}", f"did{event}", confidence=0.2)
    page = show(result)
    page.locator("#list .more button").click()
    row(page, "did70").scroll_into_view_if_needed()
    before = row(page, "did70").bounding_box()["y"]
    enter(page, "confidence", 50)
    expect(page.locator("[data-list=event]")).to_have_text("Events 102")
    assert row(page, "did70").bounding_box()["y"] == pytest.approx(before, abs=1)


def test_focus_returns_to_where_the_keyboard_left(show):
    page = show(newsroom(), width=390)
    event = page.locator(".moment .line", has_text="visited")
    event.press("Enter")
    expect(page.locator("#chain")).to_be_focused()
    back(page)
    expect(event).to_be_focused()

    event.press("Enter")
    rename = page.get_by_role("button", name="Rename…")
    rename.press("Enter")
    page.keyboard.type("A visit\n")
    expect(page.locator("#chain h2")).to_have_text("A visit")
    expect(rename).to_be_focused()


def test_the_theme_outlasts_a_reload(show):
    page = show(newsroom())
    expect(page.locator("html")).to_have_css("color-scheme", "light")
    page.locator("#theme").click()
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
