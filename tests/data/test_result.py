import html
import json

import pytest

from graphcoref import registry
from graphcoref.data import Document, Result
from graphcoref.errors import InputError, OutputError
from tests.formats.results import story


def test_arguments_links_and_skipped_files_survive_saving(tmp_path):
    story().save(tmp_path / "out.JSON")
    loaded = Result.load(tmp_path / "out.JSON")
    assert repr(loaded.events[0].arguments) == "[<agent: Acme>, <patient: Zenith>]"
    assert (loaded.links, loaded.skipped) == (story().links, story().skipped)
    assert repr(loaded) == "<Result: 3 documents, 7 mentions, 2 event chains, 2 entity chains>"


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda saved: saved.update(version=2), "version 2.*Upgrade"),
        (lambda saved: saved.pop("format"), "no graphcoref result"),
        (lambda saved: saved.pop("chains"), "'chains' is missing"),
        (lambda saved: saved["chains"][0]["mentions"].pop(), "disagree"),
        (lambda saved: saved["mentions"][0].update(start=1), "m1 is not the text"),
        (lambda saved: saved["links"][0].update(mentions=["m1", "m99"]), "m99"),
    ],
)
def test_a_damaged_result_is_refused(damage, message):
    saved = story().to_dict()
    damage(saved)
    with pytest.raises(InputError, match=message):
        Result.from_dict(saved)


@pytest.mark.parametrize(
    "document",
    [
        Document("a", "a " * 10_001, sentences=(tuple((n, n + 1) for n in range(0, 20_002, 2)),)),
        Document("a", "", meta={"meta": {"text": 1}}),
        Document("a", "", date="2024-05-01T00:00:00"),
    ],
    ids=["past an input limit", "meta in meta", "midnight"],
)
def test_a_stored_document_is_not_read_as_input_is(document):
    assert Result.from_dict(Result([document], [], []).to_dict()).documents == [document]


def test_fields_that_a_later_release_adds_are_ignored():
    saved = story().to_dict()
    for name in ("documents", "mentions", "chains", "arguments", "links", "skipped"):
        saved[name][0]["new"] = 1
    assert Result.from_dict(saved | {"new": 1}).to_dict() == story().to_dict()


def test_a_truncated_result_is_refused(tmp_path):
    (tmp_path / "cut.json").write_text(json.dumps(story().to_dict())[:200])
    with pytest.raises(InputError, match="cut short"):
        Result.load(tmp_path / "cut.json")


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "out.json"
    path.write_text("old")
    monkeypatch.setattr("os.fsync", disk_full)
    with pytest.raises(OutputError, match="No space"):
        story().save(path)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_a_notebook_gets_the_page_inside_a_frame(monkeypatch):
    page = '<p class="x">&amp;</p>'
    monkeypatch.setattr(registry.writers, "get", lambda suffix: lambda result: page)
    assert html.unescape(story()._repr_html_().split('"')[1]) == page


def test_explain_gives_the_path_of_links():
    explanation = story().explain("m2", "m7")
    assert [mention.text for mention in explanation.path] == ["bought", "takeover", "deal"]
    assert [link.score for link in explanation.links] == [0.91, 0.62]
    assert (explanation.score, explanation.shared_arguments) == (0.62, ())


def test_explain_names_the_arguments_of_both_mentions():
    result = story()
    assert str(result.explain(result.mentions[1], "m5")).splitlines()[1:] == [
        "  0.91  'bought' (m2 in a) - 'takeover' (m5 in b)",
        "Shared arguments: Acme (agent).",
    ]


def test_explain_says_when_mentions_are_apart_or_unknown():
    assert "different chains, ev1 and ev2" in str(story().explain("m2", "m6"))
    with pytest.raises(InputError, match="'m99' is no mention"):
        story().explain("m2", "m99")
