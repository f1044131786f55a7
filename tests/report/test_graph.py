import re

from tests.formats.results import story
from tests.report.results import busy_person, newsroom
from tests.report.steps import GRAPH, back, expect, labels, press


def test_a_click_on_a_node_or_on_its_label_selects_its_chain(show):
    page = show(story(), fragment="#ev1&pane=graph")
    assert set(labels(page)) == {"bought", "Acme", "Zenith"}
    page.locator("#graph").click(position=page.evaluate(f"{GRAPH}.$id('en2').renderedPosition()"))
    expect(page.locator("#chain h2")).to_have_text("Zenith")

    only_label = "{includeNodes: false, includeOverlays: false}"
    label = page.evaluate(f"{GRAPH}.$id('en1').renderedBoundingBox({only_label})")
    page.locator("#graph").click(position={"x": label["x1"] + 6, "y": label["y2"] - 8})
    expect(page.locator("#chain h2")).to_have_text("Acme")
    press(page, "Main events")
    assert "closed" in labels(page)


def test_the_graph_says_how_many_events_it_leaves_out(show):
    page = show(busy_person(), fragment="#en999&pane=graph")
    left_out = 108 - sum(label.startswith("did") for label in labels(page))
    assert 0 < left_out < 108
    expect(page.locator("#graph-caption")).to_contain_text(f"{left_out} of its 108 events are left")


def test_the_graph_refits_when_the_window_grows(show):
    page = show(busy_person(), width=1200, height=600, fragment="#en999&pane=graph")
    caption, narrow = page.locator("#graph-caption"), page.locator("#graph").bounding_box()["width"]
    before = caption.inner_text()
    page.set_viewport_size({"width": 1900, "height": 1000})
    expect(caption).not_to_have_text(before)
    pane = page.locator("#graph").bounding_box()
    drawn = page.evaluate(f"{GRAPH}.nodes().renderedBoundingBox()")
    assert drawn["w"] > narrow
    assert 0 <= drawn["x1"] < drawn["x2"] <= pane["width"]
    assert 0 <= drawn["y1"] < drawn["y2"] <= pane["height"]


def test_back_keeps_the_zoom(show):
    page = show(newsroom(), fragment="#ev3&pane=graph")
    press(page, "Zoom in")
    zoomed = page.evaluate(f"{GRAPH}.zoom()")
    press(page, "Main events")
    expect(page.locator("#graph-caption")).to_have_text(re.compile("most reported"))
    assert "doors locked (disputed)" in labels(page)
    assert page.evaluate(f"{GRAPH}.zoom()") != zoomed
    back(page)
    assert page.evaluate(f"{GRAPH}.zoom()") == zoomed
