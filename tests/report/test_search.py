from pathlib import Path

from graphcoref.data import Result
from graphcoref.formats import read_documents
from tests.formats.results import story
from tests.report.results import change, newsroom
from tests.report.steps import enter, expect, labels, open_list, press, row, settle

BLAMED = "Karin Møller blamed Tarn Holdings"
HIGHLIGHTS = """[...CSS.highlights.get("found")].map(
    range => range.startContainer.data.slice(range.startOffset, range.endOffset))"""


def expect_finds(page, searches):
    for words, events, articles in searches:
        enter(page, "search", words)
        open_list(page, "event")
        expect(page.locator(".row .name"), words).to_contain_text(events)
        expect(page.locator(".row"), words).to_have_count(len(events))
        expect(page.locator("article"), words).to_have_count(articles)


def test_search_finds_wordings_participants_and_article_text(show):
    expect_finds(
        show(story()),
        [
            ("TAKEÓVER", ["bought"], 1),
            ("acme", ["bought"], 2),
            ("big", [], 1),
            ("(.*", [], 0),
            ("", ["bought", "closed"], 3),
        ],
    )


def test_a_person_is_found_with_their_events_by_any_wording(show):
    page = show(newsroom(), fragment="#pane=articles")
    expect_finds(page, [("mayor", [BLAMED, "visited"], 1), ("Remy", ["abdicated", "spoke"], 1)])


def test_search_finds_outlets_dates_statuses_quoted_names_and_plain_letters(show):
    page = show(newsroom(), fragment="#pane=articles")
    june = ["abdicated", "spoke"]
    expect_finds(
        page,
        [
            ("Reuters", ["fire", "killed", "doors locked", BLAMED, "inquiry"], 2),
            *((day, june, 1) for day in ["2024-06-02", "2 June 2024", "Jun. 2, 2024", "2/6/2024"]),
            ("June 2024", june, 2),
            ("3 March", ["fire"], 0),
            ('"Prince Remy"', june, 1),
            ("“Remy Prince”", [], 0),
            ("disputed", ["doors locked"], 0),
            ("moller", [BLAMED, "visited"], 1),
        ],
    )
    assert page.evaluate(HIGHLIGHTS) == ["Møller"]


def test_the_filters_choose_a_story_an_outlet_and_days(show):
    page = show(newsroom(), fragment="#list=event")
    page.locator("#story").select_option("st2")
    expect(page.locator(".row .name")).to_have_text(["abdicated", "spoke"])
    page.locator("#outlet").select_option("Evening Post")
    settle(page, "outlet")
    expect(page.locator(".moment .name")).to_have_text(["abdicated"])
    press(page, "Clear filters")
    enter(page, "from", "2024-03-06")
    enter(page, "to", "2024-06-01")
    expect(page.locator("#totals")).to_have_text("2 of 5 articles · 7 Mar – 1 Jun 2024")
    expect(page.locator(".row .name")).to_contain_text(["fire", "doors", "inquiry", "abdicated"])
    expect(page.locator(".row")).to_have_count(4)


def test_the_confidence_filter_does_not_move_the_first_report(show):
    page = show(change(newsroom(), "d", "abdicated", confidence=0.3), fragment="#ev7")
    enter(page, "confidence", 50)
    expect(row(page, "abdicated").locator(".reach")).to_have_text("1 article")
    for place in (row(page, "abdicated"), page.locator("#chain .facts")):
        expect(place).to_contain_text("first reported 1 Jun 2024")


def test_participants_reasons_counts_and_graph_agree_under_the_confidence_filter(show):
    result = change(change(story(), "a", "Acme", confidence=0.4), "b", "Acme", confidence=0.4)
    page = show(change(result, "c", "deal", confidence=0.4))
    press(page, "Graph")
    expect(page.locator("#chain")).to_contain_text("Both involve Acme")
    enter(page, "confidence", 50)
    expect(page.locator("#chain")).to_contain_text("2 mentions in 2 articles; 1 hidden")
    expect(page.locator("#chain .chip")).to_have_text(["Zenith"])
    expect(page.locator("#chain")).not_to_contain_text("Both involve")
    expect(row(page, "bought")).not_to_contain_text("Acme")
    assert labels(page) == ["bought", "Zenith"]
    enter(page, "confidence", 100)
    expect(page.locator("[data-list=event]")).to_have_text("Events 0")
    assert labels(page) == []


def test_an_articles_title_link_and_source_show_however_its_file_names_them(show, tmp_path):
    text = "Acme bought Zenith on Monday, and Maria Gonzalez welcomed the staff of both firms. " * 4
    files = {
        "api.json": '{"title": "Deal one", "url": "https://example.org/1", '
        f'"source": {{"name": "The Wire"}}, "text": "{text} One."}}',
        "table.csv": f'headline,link,outlet,text\nDeal two,https://example.org/2,The Post,"{text}"',
        "page.html": '<html><head><meta property="og:site_name" content="The Times">'
        '<link rel="canonical" href="https://example.org/3"></head>'
        f"<body><article><h1>Deal three</h1><p>{text} Three.</p></article></body></html>",
    }
    for name, content in files.items():
        (tmp_path / name).write_text(content, encoding="utf-8")
    capitalised = Path(__file__).parents[1] / "formats" / "cases" / "capitalised-headers.csv"
    documents = read_documents([capitalised, *(tmp_path / name for name in files)]).documents
    page = show(Result(documents, [], []))
    for title, source, link in [
        ("Acme swallows Zenith", "Financial Herald", "csv1"),
        ("Deal one", "The Wire", "1"),
        ("Deal two", "The Post", "2"),
        ("Deal three", "The Times", "3"),
    ]:
        header = page.locator("article", has_text=title).locator("header")
        expect(header).to_contain_text(source)
        expect(header.get_by_role("link")).to_have_attribute("href", f"https://example.org/{link}")
