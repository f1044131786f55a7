import json
from dataclasses import replace
from datetime import date
from importlib.resources import files

import jsonschema
import pytest

from graphcoref.data import Days, Figure, Quote, Result, Story
from graphcoref.errors import InputError
from tests.formats.results import story

SCHEMA = json.loads((files("graphcoref.data") / "result.schema.json").read_text("utf-8"))


def with_findings():
    result = story()
    result.documents = [replace(each, story="st1") for each in result.documents]
    result.documents[1] = replace(result.documents[1], copy_of="a")
    result.mentions[1] = replace(result.mentions[1], status="negated", speaker="en1")
    deal = result.events[0]
    deal.status, deal.importance = "disputed", 0.0
    deal.date, deal.figures = Days(date(2024, 3, 4), date(2024, 3, 5)), (Figure(12, "mills", "m2"),)
    result.stories = [Story("st1", "Acme buys Zenith", ("a", "b", "c"), ("ev1", "ev2"))]
    result.quotes = [Quote("a", 5, 18, "en1", False), Quote("c", 0, 5, None, True)]
    return result


def test_findings_are_saved_as_the_schema_says_and_read_back(tmp_path):
    with_findings().save(tmp_path / "out.json")
    saved = json.loads((tmp_path / "out.json").read_text())
    jsonschema.validate(saved, SCHEMA)
    assert saved["chains"][1] == {
        "id": "ev1",
        "kind": "event",
        "name": "bought",
        "status": "disputed",
        "importance": 0.0,
        "date": {"start": "2024-03-04", "end": "2024-03-05"},
        "figures": [{"value": 12, "of": "mills", "mention": "m2"}],
        "mentions": ["m2", "m5", "m7"],
    }
    loaded = Result.load(tmp_path / "out.json")
    assert loaded.to_dict() == saved
    assert (loaded.stories, loaded.quotes) == (with_findings().stories, with_findings().quotes)
    assert (loaded.documents[1].copy_of, loaded.mentions[1].speaker) == ("a", "en1")


def test_a_field_with_nothing_to_say_is_left_out():
    saved = story().to_dict()
    assert not {"stories", "quotes"} & saved.keys()
    assert saved["chains"][1].keys() == {"id", "kind", "name", "mentions"}
    assert not {"story", "copy_of"} & saved["documents"][0].keys()


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda saved: saved["stories"][0]["events"].append("ev9"), "ev9"),
        (lambda saved: saved["documents"][0].update(copy_of="z"), "'z' is missing"),
        (lambda saved: saved["quotes"][0].update(speaker="en9"), "en9"),
        (lambda saved: saved["quotes"][0].update(end=99), "outside"),
        (lambda saved: saved["chains"][1]["date"].update(end="soon"), "soon"),
    ],
)
def test_damaged_findings_are_refused(damage, message):
    saved = with_findings().to_dict()
    damage(saved)
    with pytest.raises(InputError, match=message):
        Result.from_dict(saved)
