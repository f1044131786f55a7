"""Texts and dates as news APIs, crawlers and pandas write them."""

import base64
import json

import pytest

from graphcoref.errors import GraphcorefWarning
from tests.formats.readers.saving import read

PICTURE = bytes(range(256)) * 4


def text_of(folder, text, **options):
    return read(folder / "a.jsonl", json.dumps({"text": text}), **options)[0].text


@pytest.mark.parametrize(
    ("given", "prose"),
    [
        ("<div>Acme <b>won</b>.<script>go()</script></div><p>Again.", "Acme won.\n\nAgain."),
        ("Acme <ACME.N> won.<br>It <i>did</i>.\n\nYes.", "Acme <ACME.N> won.\nIt did.\n\nYes."),
        ("&lt;p&gt;B&amp;amp;Q won.&lt;/p&gt;", "B&Q won."),
        ("AT&amp;T&#39;s R&D; &notes;", "AT&T's R&D; &notes;"),
    ],
)
def test_markup_leaves_a_text(tmp_path, given, prose):
    assert text_of(tmp_path, given) == prose


@pytest.mark.parametrize("text", ["If a<b and c>d,  stop. ", "The <b> tag, <ana@example.com>"])
def test_prose_with_angle_brackets_stays(tmp_path, text):
    assert text_of(tmp_path, text) == text


def test_a_text_that_offsets_point_into_stays(tmp_path):
    text, mention = "<p>Acme</p>", {"start": 3, "end": 7, "kind": "entity"}
    [document] = read(tmp_path / "a.jsonl", json.dumps({"text": text, "mentions": [mention]}))
    assert document.text == text
    (tmp_path / "list.json").write_text(json.dumps([mention | {"document": "a-1"}]))
    assert text_of(tmp_path, text, mentions=tmp_path / "list.json") == text


@pytest.mark.parametrize(
    "blob",
    [
        base64.b64encode(PICTURE).decode(),
        base64.encodebytes(PICTURE).decode(),
        "data:image/png;base64," + base64.b64encode(PICTURE[:40]).decode(),
        "data:image/png;base64," + base64.encodebytes(PICTURE).decode(),
    ],
    ids=["bare", "wrapped", "address", "wrapped address"],
)
def test_base64_is_left_out_and_offsets_hold_in_a_text_file(tmp_path, blob):
    text = f"Acme won.\n{blob}\nZenith lost."
    with pytest.warns(GraphcorefWarning, match="base64"):
        field, [document] = text_of(tmp_path, text), read(tmp_path / "a.txt", text)
    assert field.split() == document.text.split() == ["Acme", "won.", "Zenith", "lost."]
    assert document.text.index("Zenith") == text.index("Zenith")


def test_news_please_has_an_empty_text_beside_its_own(tmp_path):
    item = {"text": None, "maintext": "Acme won.", "source_domain": "example.com"}
    [document] = read(tmp_path / "a.json", json.dumps(item))
    assert (document.text, document.citation.source) == ("Acme won.", "example.com")


def test_pandas_writes_dates_as_milliseconds(tmp_path):
    table = {"Body": {"0": "A", "7": "B"}, "date": {"0": 1715558400000, "7": 946684800000}}
    documents = read(tmp_path / "a.json", json.dumps(table))
    assert [(each.text, each.date) for each in documents] == [
        ("A", "2024-05-13"),
        ("B", "2000-01-01"),
    ]
