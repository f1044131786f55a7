import subprocess
import sys
from dataclasses import replace

from graphcoref.data import Result
from graphcoref.formats.own_output import is_our_output
from tests.formats.results import marked, story
from tests.report.results import written
from tests.report.steps import back, chromium_only, enter, expect


def with_mention(result, name, **changes):
    old = next(mention for mention in result.mentions if mention.id == name)
    for owner in (result, *result.chains):
        owner.mentions = [replace(m, **changes) if m is old else m for m in owner.mentions]
    return result


def tab_to(page, selector):
    for _ in range(8):
        page.keyboard.press("Tab")
        if page.locator(f"{selector}:focus").count():
            return
    raise AssertionError(f"Tab does not reach {selector}")


def test_events_are_listed_by_reach_with_who_what_when_and_where(show):
    result = story()
    result.chains.reverse()
    result.documents[1] = replace(result.documents[1], date="2024-05-01T08:00:00")
    page = show(result)
    expect(page.locator(".row .name")).to_have_text(["bought", "closed"])
    expect(page.locator(".row .reach")).to_have_text(["3 articles", "1 article"])
    expect(page.locator(".row").first.locator(".facts > *")).to_have_text(
        ["Who", "Acme", "What", "Zenith", "When", "first reported 1 May 2024"]
    )
    first, second = (page.locator("article").nth(i).bounding_box() for i in (0, 1))
    assert first["y"] == second["y"] and first["x"] < second["x"]
    page.locator(".skipped summary").click()
    expect(page.get_by_text("scan.pdf: no text")).to_be_visible()


def test_a_click_shows_a_chain_in_context_with_its_links(show):
    page = show(story())
    page.locator(".row", has_text="closed").click()
    expect(page.locator("article")).to_have_count(1)
    page.locator(".row", has_text="bought").click()
    expect(page.locator(".context")).to_have_text(
        ["Acme bought Zenith.", "Acme's takeover closed.", "A big deal"]
    )
    expect(page.locator(".why").nth(1)).to_have_text(
        "Linked to “bought” in article 1, score 0.91. Both involve Acme."
    )
    expect(page.locator(".why").nth(2)).to_have_text(
        "Linked to “takeover” in article 2, score 0.62."
    )

    page.locator("article mark", has_text="Acme").first.click()
    expect(page.locator("#chain h2")).to_have_text("Acme")
    expect(page.locator("article .selected")).to_have_text(["Acme", "Acme"])
    back(page)
    expect(page.locator("#chain h2")).to_have_text("bought")


def test_the_filter_hides_unsure_mentions_and_what_rests_on_them(show):
    page = show(with_mention(with_mention(story(), "m7", confidence=0.4), "m3", confidence=0.55))
    enter(page, "confidence", 55)
    expect(page.locator(".row .reach").first).to_have_text("2 articles")
    expect(page.locator("#chain")).to_contain_text("1 hidden by the filters")
    expect(page.locator(".row").first).to_contain_text("Zenith")
    enter(page, "confidence", 60)
    expect(page.locator(".row").first).not_to_contain_text("Zenith")
    expect(page.locator("article mark")).to_have_text(
        ["Acme", "bought", "Acme", "takeover", "closed"]
    )
    enter(page, "confidence", 100)
    expect(page.locator("#list")).to_contain_text("No events match")


def test_a_long_sentence_can_be_read_whole(show):
    sentence = f"{'Long before that, ' * 20}Acme won{', and then went on' * 20}."
    text = f"It rained. {sentence.replace('won', '{won:ev1}')} It snowed."
    page = show(written([("a", "Reuters", None, text)]))
    expect(page.locator(".context")).to_have_text(sentence)


def test_the_keyboard_reaches_search_chains_and_mentions(show):
    page = show(story())
    page.keyboard.press("/")
    expect(page.locator("#search")).to_be_focused()
    tab_to(page, ".row")
    for key in ["ArrowDown", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#chain h2")).to_have_text("closed")
    tab_to(page, ".text")
    for key in ["ArrowRight", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#chain h2")).to_have_text("Acme")
    expect(page.locator("article .selected")).to_be_focused()


def test_markup_shows_as_text(show):
    markup = '</script><!--<img src="x.png"><b>$content</b> &amp;'
    result = marked(f"😀 {{{markup}:ev1}} 𝒳 {{Acme:en1}} {markup}")
    meta = {"title": f"A {markup}", "source": markup, "url": "javascript:void(0)"}
    result.documents[0] = replace(result.documents[0], meta=meta)
    page = show(result)
    expect(page.locator(".text")).to_have_text(result.documents[0].text)
    expect(page.locator("article mark")).to_have_text([markup, "Acme"])
    expect(page.locator("article h2")).to_have_text(f"A {markup}")
    expect(page.locator(".row .name")).to_have_text(markup)
    expect(page.locator("img, b, a")).to_have_count(0)


def test_mentions_may_nest_and_have_gaps(show):
    result = marked("They {took {Acme:en1} over:ev1} in {{May:en3} 2020:en2}.")
    page = show(with_mention(result, "m1", spans=((5, 9), (15, 19))))
    expect(page.locator("article .selected")).to_have_text(["took", "over"])
    page.locator("article mark", has_text="2020").click()
    expect(page.locator("article .selected")).to_have_text(["May", "2020"])


def test_a_phone_shows_one_pane_at_a_time_without_sideways_scrolling(show):
    page = show(marked("{Acme:en1} {won:ev1} " + "x" * 200), width=360, height=700)
    expect(page.locator("section:visible")).to_have_id("list-pane")
    page.locator(".row").click()
    expect(page.locator("section:visible")).to_have_id("chain-pane")
    page.locator(".source").click()
    expect(page.locator("section:visible")).to_have_id("articles-pane")
    expect(page.locator("article .selected")).to_be_focused()
    assert (
        page.locator("html, #articles").evaluate_all("l => l.map(e => e.scrollWidth)") == [360] * 2
    )


@chromium_only
def test_the_theme_follows_the_system_until_it_is_switched(show):
    page = show(story(), color_scheme="dark")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    page.locator("#theme").click()
    expect(page.locator("html")).to_have_css("color-scheme", "light")


def test_an_empty_result_says_so(show):
    page = show(Result([], [], []))
    page.get_by_role("button", name="Graph").click()
    expect(page.locator("#list")).to_have_text("No events were found.")
    expect(page.locator("#graph-caption")).to_have_text("No events to draw")


def test_the_report_works_in_a_notebook_frame(show):
    frame = show(f"<!doctype html>{story()._repr_html_()}", width=900).frame_locator("iframe")
    frame.locator(".row", has_text="closed").click()
    expect(frame.locator(".context")).to_have_text("Acme's takeover closed.")


def test_export_writes_a_report_without_torch(tmp_path):
    story().save(tmp_path / "chains.json")
    code = (
        "import sys; from graphcoref.cli.main import main;"
        "sys.exit(main(['export', 'chains.json', '-o', 'report.html']) or 'torch' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
    page = (tmp_path / "report.html").read_bytes()
    assert is_our_output(page)
    assert b"The Cytoscape Consortium" in page and b"Permission is hereby granted" in page
