import pytest

from graphcoref.evaluation import load_corpus
from tests.report.large import large_result
from tests.report.steps import enter, expect, labels, open_list, press


@pytest.mark.slow
def test_all_of_ecbplus_is_drawn_a_page_at_a_time(show, shared_data):
    page = show(large_result(load_corpus(shared_data / "ecbplus")))
    expect(page.locator("#totals")).to_contain_text("982 articles")
    press(page, "Articles")
    page.locator("#articles .more button").click()
    expect(page.locator("article")).to_have_count(16)
    enter(page, "search", "earthquake")
    open_list(page, "event")
    expect(page.locator(".row .name").first).to_have_text("earthquake", ignore_case=True)
    page.locator(".row").first.click()
    enter(page, "confidence", 80)
    expect(page.locator("#chain")).to_contain_text("hidden by the filters")
    press(page, "Graph")
    assert 1 < len(labels(page)) <= 65
    assert page.locator("*").count() < 10_000
