import argparse
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from graphcoref.cli.inputs import add_input_arguments, read_inputs
from graphcoref.cli.main import main
from graphcoref.cli.output import check_output
from graphcoref.errors import GraphcorefWarning, OutputError
from tests.formats.results import marked, story


@pytest.fixture(autouse=True)
def saved_story(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    story().save("story.json")


def test_a_dash_prints_json_and_nothing_else(capsys):
    assert main(["export", "story.json", "-o", "-"]) == 0
    assert json.loads(capsys.readouterr().out)["mentions"][1]["text"] == "bought"


def test_the_suffix_picks_the_format(tmp_path, capsys):
    assert main(["export", "story.json", "-o", "new/out.csv"]) == 0
    assert "m2,a,5,11,bought,event" in (tmp_path / "new" / "out.csv").read_text("utf-8")
    assert capsys.readouterr().out == ""


def test_the_table_shows_participants_and_sums_up_singletons(capsys):
    main(["export", "story.json"])
    shown = " ".join(capsys.readouterr().out.split())
    assert "bought 3 bought, takeover, deal agent: Acme patient: Zenith" in shown
    assert "Events mentioned once: closed." in shown


def test_a_narrow_terminal_keeps_words_whole(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "30")
    main(["export", "story.json"])
    lines = [line.strip() for line in capsys.readouterr().out.splitlines()]
    assert {"agent: Acme", "patient: Zenith", "organization"} <= set(lines)


@pytest.mark.parametrize("output", [[], ["-o", "-"]], ids=["tables", "JSON"])
def test_a_reader_that_has_had_enough_is_no_error(output):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "graphcoref", "export", "story.json", *output]
    with os.fdopen(writer) as closed:
        done = subprocess.run(command, stdout=closed, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="no device that is always full")
@pytest.mark.parametrize("output", [[], ["-o", "-"]], ids=["tables", "JSON"])
def test_a_full_disk_gives_one_message(output):
    command = [sys.executable, "-m", "graphcoref", "export", "story.json", *output]
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    [message] = done.stderr.splitlines()
    assert done.returncode == 2
    assert message.startswith("error: standard output: cannot write to it (No space")


@pytest.mark.parametrize(("output", "status"), [([], 2), (["-o", "-"], 2), (["-o", "a.csv"], 0)])
def test_a_closed_stream_is_an_error_only_if_it_is_needed(monkeypatch, capsys, output, status):
    monkeypatch.setattr(sys, "stdout", None)
    assert main(["export", "story.json", *output]) == status
    assert ("it is closed" in capsys.readouterr().err) == bool(status)


def test_a_message_shows_an_escape_harmlessly(capsys):
    Path("a.csv").write_text("he\x1b[31mad,x\n1,2\n")
    assert main(["resolve", "a.csv"]) == 2
    assert r"(he\x1b[31mad, x)" in capsys.readouterr().err


def test_the_table_shows_markup_and_escapes_as_text(capsys):
    marked(*["{[/red] :smile: \x1b[2J:en1}"] * 2).save("odd.json")
    main(["export", "odd.json"])
    shown = capsys.readouterr().out
    assert "[/red] :smile: \ufffd[2J" in shown
    assert "\x1b" not in shown


@pytest.mark.parametrize(
    ("output", "message"),
    [
        ("out.xyz", '".xyz" is no output format'),
        (".", "is a folder"),
        ("./story.json", "would overwrite an input"),
        ("story.json/out.csv", "cannot write"),
    ],
)
def test_a_bad_output_is_refused(capsys, output, message):
    assert main(["export", "story.json", "-o", output]) == 2
    assert message in capsys.readouterr().err


def test_in_an_input_folder_only_our_own_output_is_overwritten(tmp_path):
    (tmp_path / "articles.csv").write_text("text\nAcme won.")
    check_output(argparse.Namespace(inputs=["."], output="story.json"))
    with pytest.raises(OutputError, match="overwrite an input"):
        check_output(argparse.Namespace(inputs=["."], output="articles.csv"))


def test_skipped_inputs_are_warned_about(tmp_path):
    (tmp_path / "a.csv").write_text("prose\nAcme won.")
    (tmp_path / "scan.pdf").write_text("%PDF-")
    parser = argparse.ArgumentParser()
    add_input_arguments(parser)
    with pytest.warns(GraphcorefWarning, match=r"skipped scan\.pdf"):
        collection = read_inputs(parser.parse_args([".", "--text-column", "prose"]))
    assert [document.text for document in collection.documents] == ["Acme won."]
