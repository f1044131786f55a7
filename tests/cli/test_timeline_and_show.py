import gzip
import json
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest

from graphcoref.cli.main import main
from graphcoref.collection.index.database import FILE
from graphcoref.data.days import Days
from graphcoref.data.days.spelling import spell_days
from graphcoref.data.lookup import Lookup
from tests.findings.marked import assembled
from tests.formats.fire import fire

STORED = Path(__file__).parents[1] / "stored"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command on the fire's result, and gives both streams without their layout."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    fire().save("fire.json")

    def run(command, *arguments, source="fire.json", status=0):
        assert main([command, str(source), *arguments]) == status
        return [" ".join(stream.split()) for stream in capsys.readouterr()]

    return run


def test_a_timeline_is_in_calendar_order_with_sources_and_disputes(run):
    shown, _ = run("timeline")
    assert shown.startswith(
        "Mon 4 Mar 2024 People died [figures differ] 12 people (Police); 30 people (Herald) "
        "ev3, 2 articles: Post, Herald Tue 5 Mar 2024 Núñez was arrested ev1, 1 article: Herald "
        "no date Núñez lied [disputed] negated (José Núñez); stated (Police)"
    )


@pytest.mark.parametrize(
    ("options", "dated", "undated"),
    [
        ([], ["ev3", "ev1"], ["ev2", "ev4"]),
        (["--story", "st2"], [], ["ev4"]),
        (["--about", "the OWNER"], ["ev1"], ["ev2"]),
        (["--about", "owner", "--story", "st2"], [], []),
    ],
)
def test_a_timeline_narrows_to_a_story_or_an_entity(run, options, dated, undated):
    found = json.loads(run("timeline", "--json", *options)[0])
    assert [event["id"] for event in found["events"]] == dated
    assert [event["id"] for event in found["undated"]] == undated
    assert not any("date" in event for event in found["undated"])


@pytest.mark.parametrize("name", ["jose nunez", "JOSÉ", "Jose\u0301 Núñez’s", "owner", "en1"])
def test_an_entity_is_found_by_any_wording(run, name):
    shown, told = run("show", name)
    assert shown.startswith("José Núñez en1")
    assert '"I did not lie," he said.' in shown
    assert "Post, 2024-03-05 https://example.org/b" in shown
    assert told == ""


def test_a_dispute_comes_with_the_sentence_that_denies(run):
    assert 'I did not lie," he said.' in run("timeline")[0].partition("Denied in:")[2]


def test_a_timeline_gives_one_clause_once(run):
    text = "Police [urged|a] people to [leave|b] the town."
    assembled(text).save("town.json")
    assert run("timeline", source="town.json")[0].count("Police urged people") == 1
    assert run("timeline", "--all", source="town.json")[0].count("Police urged people") == 2


def test_an_entity_s_events_in_a_large_story_come_before_those_in_a_small_one():
    result = fire()
    chains = {chain.id: chain for chain in result.chains}
    chains["ev4"].importance = 1.0  # of one article's story; ev1 has 0.9, of two articles'
    assert [each.id for each in Lookup(result).best_known(result.events)][:2] == ["ev1", "ev4"]


def test_a_name_that_fits_two_entities_names_both(run):
    shown, told = run("show", "nunez", "--json")
    assert json.loads(shown)["id"] == "en1"
    assert "also fits en3 Leo Núñez" in told


def test_an_event_is_shown_with_its_sentences_and_who_says_them(run):
    assert "Herald, 2024-03-06; according to José Núñez; negated" in run("show", "ev2")[0]


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (["show", "Jose Nunes"], 'Did you mean "José Núñez"?'),
        (["show", "?"], "Give a name"),
        (["show", "st1"], "--story st1"),
        (["timeline", "--story", "st9"], "st1 (Fire at the mill)"),
    ],
)
def test_an_unknown_name_gets_a_remedy(run, arguments, remedy):
    assert remedy in run(*arguments, status=2)[1]


def test_markup_and_escapes_stay_text(run):
    fire(outlet="[/red]\x1b[2J").save("fire.json")
    for shown, _ in (run("timeline"), run("show", "en1")):
        assert "[/red]\ufffd[2J" in shown
        assert "\x1b" not in shown


def test_a_result_of_the_first_release_shows_what_it_has(run):
    stored = json.loads((STORED / "result-1.json").read_bytes())
    names = {chain["kind"]: chain["name"] for chain in reversed(stored["chains"])}
    shown, _ = run("timeline", "--all", source=STORED / "result-1.json")
    assert names["event"] in shown
    assert "resolve its articles again" in shown
    assert "Articles" in run("show", names["entity"], source=STORED / "result-1.json")[0]


def test_an_index_of_the_first_release_is_read_without_torch(tmp_path):
    (tmp_path / FILE).write_bytes(gzip.decompress((STORED / "index-1.sqlite.gz").read_bytes()))
    program = (
        "import sys; from graphcoref.cli.main import main\n"
        "status = main(['timeline', sys.argv[1]]) + main(['show', sys.argv[1], 'en1'])\n"
        "sys.exit(status or 'torch' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", program, tmp_path], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "Wordings" in done.stdout


@pytest.mark.parametrize(
    ("start", "end", "spelled"),
    [
        ("2024-03-04", "2024-03-10", "4–10 Mar 2024"),
        ("2024-02-26", "2024-03-03", "26 Feb – 3 Mar 2024"),
        ("2024-02-01", "2024-02-29", "February 2024"),
        ("2016-01-01", "2016-12-31", "2016"),
        ("2018-12-31", "2019-01-06", "31 Dec 2018 – 6 Jan 2019"),
    ],
)
def test_days_are_spelled_as_briefly_as_they_allow(start, end, spelled):
    assert spell_days(Days(date.fromisoformat(start), date.fromisoformat(end))) == spelled
