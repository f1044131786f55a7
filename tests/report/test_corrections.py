import json
from collections import defaultdict

import graphcoref
from graphcoref.cli.main import main
from graphcoref.data import Result
from graphcoref.formats import read_corrections
from tests.report.results import find, newsroom, written
from tests.report.steps import chromium_only, corrections_file, expect, open_list, press, row


def choose(page, *choices):
    for choice in choices:
        page.locator("dialog .line .name", has_text=choice).first.click()


def merge(page, other):
    press(page, "Merge…")
    page.locator("dialog input").fill(other)
    choose(page, other)


def split(page, *choices):
    press(page, "Split…")
    choose(page, *choices)


def rename(page, name):
    press(page, "Rename…")
    page.get_by_label("New name").fill(name)
    press(page, "Rename")


def rules(page):
    return [json.loads(line) for line in corrections_file(page).splitlines()]


def place(result, document, text):
    mention = find(result, document, text)
    return {"document": document, "start": mention.start, "end": mention.end}


def test_a_merge_and_a_rename_show_at_once_outlast_a_reload_and_can_be_undone(show):
    page = show(newsroom(), fragment="#en2")
    merge(page, "Nimbus Group")
    rename(page, "<b>Tarn</b>")
    for _ in range(2):
        expect(page.locator(".wording")).to_have_text(["Tarn Holdings 2", "Nimbus Group 1"])
        expect(page.locator(".moment .name").first).to_have_text("Karin Møller blamed <b>Tarn</b>")
        expect(page.locator("[data-list=entity]")).to_have_text("Entities 3")
        page.reload()
    assert rules(page) == [
        {"relation": "same", "names": ["Tarn Holdings", "Nimbus Group"]},
        {"relation": "rename", "names": ["Tarn Holdings"], "to": "<b>Tarn</b>"},
    ]
    page.keyboard.press("Control+z")
    expect(page.locator("#page h2")).to_have_text("Tarn Holdings")
    page.locator("#corrections").click()
    press(page, "Undo the last")
    page.reload()
    expect(page.locator("[data-list=entity]")).to_have_text("Entities 4")


def test_a_name_that_is_split_off_takes_its_pronouns_and_events(show):
    page = show(newsroom(), fragment="#en4")
    split(page, "Prince Remy", "King Aldo")
    expect(page.locator(".wording")).to_have_text(["King Aldo 1", "He 1"])
    row(page, "Prince Remy").click()
    expect(page.locator(".wording")).to_have_text(["Prince Remy 1", "he 1"])
    expect(page.locator(".moment .name")).to_contain_text(["spoke"])
    assert rules(page) == [{"relation": "different", "names": ["Prince Remy", "King Aldo"]}]
    page.keyboard.press("Control+z")
    expect(page.locator("#page h2")).to_have_text("King Aldo")
    page.reload()
    expect(page.locator(".wording")).to_have_count(3)


def test_events_are_corrected_by_mention_and_their_status_follows(show):
    result = newsroom()
    page = show(result, fragment="#ev5")
    press(page.locator(".mention", has_text="did not lock"), "Split off")
    expect(page.locator("#chain .tag, .dispute")).to_have_count(0)
    merge(page, "visited")
    rename(page, "Doors")
    lock, locked = place(result, "b", "lock"), place(result, "c", "locked")  # after an emoji
    visited = place(result, "b", "visited")
    assert rules(page) == [
        {"relation": "cannot-link", "mentions": [lock, locked]},
        {"relation": "must-link", "mentions": [locked, visited]},
        {"relation": "rename", "mentions": [visited], "to": "Doors"},
    ]


def test_a_name_that_a_third_chain_has_too_makes_no_rule(show):
    text = "{Lund:en1} met {Ana Berg:en2}, and then {Lund:en3}."
    page = show(written([("a", "Reuters", None, text)]), fragment="#en1")
    merge(page, "Ana Berg")
    assert [rule["relation"] for rule in rules(page)] == ["must-link"]


def test_edits_that_reverse_each_other_leave_a_file_without_contradiction(show, tmp_path):
    result = newsroom()
    page = show(result, fragment="#en4")
    split(page, "Prince Remy", "King Aldo")
    merge(page, "Prince Remy")
    assert rules(page) == [{"relation": "same", "names": ["King Aldo", "Prince Remy"]}]

    press(page.locator(".mention").nth(2), "Split off")
    (tmp_path / "corrections.jsonl").write_text(corrections_file(page), encoding="utf-8")
    corrections = read_corrections(tmp_path / "corrections.jsonl")
    [(_, pronoun)] = corrections.must_link
    assert pronoun == tuple(place(result, "e", "he").values())
    assert {pair[0] for pair in corrections.cannot_link} == {("e", 0, 11)}
    assert not corrections.rules_of("same")


def test_corrections_belong_to_one_report(show, tmp_path):
    page = show(newsroom(), fragment="#en1")
    rename(page, "The mayor")
    other = newsroom()
    other.stories = []
    other.save(tmp_path / "report.html")
    page.reload()
    expect(page.locator("#page h2")).to_have_text("Karin Møller")


@chromium_only
def test_resolve_and_the_index_obey_a_downloaded_file(show, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = newsroom()
    page = show(result, fragment="#en2")
    merge(page, "Nimbus Group")
    rename(page, "Tarn")
    row(page, "King Aldo").click()
    split(page, "Prince Remy", "King Aldo")
    open_list(page, "event")
    row(page, "fire").click()
    split(page, "blaze")
    row(page, "visited").click()
    merge(page, "inquiry")
    rename(page, "The mayor's inquiry")
    page.locator("#corrections").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    file = download.value.suggested_filename
    download.value.save_as(tmp_path / file)

    (tmp_path / "articles.jsonl").write_text(with_fixed_mentions(result), encoding="utf-8")
    assert not main(["resolve", "articles.jsonl", "--corrections", file, "-o", "chains.json"])
    assert not main(["index", "add", "index", "articles.jsonl"])
    assert not main(["index", "correct", "index", file])
    for corrected in (Result.load("chains.json"), graphcoref.Index("index").export()):
        chain = {mention.text: each for each in corrected.chains for mention in each.mentions}
        assert chain["Tarn Holdings"] is chain["Nimbus Group"]
        assert chain["Nimbus Group"].name == "Tarn"
        assert chain["King Aldo"] is not chain["Prince Remy"]
        assert "fire" not in {mention.text for mention in chain["blaze"].mentions}
        assert chain["visited"] is chain["inquiry"]
        assert chain["visited"].name == "The mayor's inquiry"


def with_fixed_mentions(result):
    """Its articles as JSON Lines, so that any model finds the mentions that the report showed."""
    spans = defaultdict(list)
    for each in result.mentions:
        spans[each.document].append({"start": each.start, "end": each.end, "kind": each.kind})
    return "\n".join(
        json.dumps({"id": each.id, "text": each.text, "mentions": spans[each.id]})
        for each in result.documents
    )
