import pytest

from graphcoref.cli.main import main
from graphcoref.files import PACKAGE
from tests.findings.marked import assembled


@pytest.fixture(autouse=True)
def wide(monkeypatch):
    monkeypatch.setenv("COLUMNS", "120")


def shown(result, tmp_path, capsys):
    result.save(tmp_path / "saved.json")
    assert main(["export", str(tmp_path / "saved.json")]) == 0
    return [" ".join(line.split()) for line in capsys.readouterr().out.splitlines() if line]


def test_the_output_opens_with_a_story_in_calendar_order(tmp_path, capsys):
    text = (
        "Orla mill owner held\n\nPolice [arrested|a] the owner on Tuesday. The mill [burned|b] on "
        'Monday. The town [mourned|c]. "We will build it again," [Ana Ruiz|r:person] said.'
    )
    lines = shown(assembled(text, dates=["2024-03-06"]), tmp_path, capsys)
    assert [line for line in lines if not line.startswith("ev")][:6] == [
        "Orla mill owner held",
        "st1; 1 article; Wed 6 Mar 2024",
        "Mon 4 Mar 2024 The mill burned",
        "Tue 5 Mar 2024 Police arrested the owner",
        "no date The town mourned",
        'Ana Ruiz: "We will build it again"',
    ]


def test_a_headline_cannot_drive_the_terminal(tmp_path, capsys):
    lines = shown(assembled("Mill \x1b[2J burns [/red] down\n\nIt was old."), tmp_path, capsys)
    assert lines[0] == "Mill \ufffd[2J burns [/red] down"


def test_the_demo_opens_with_dated_stories_their_outlets_a_dispute_and_a_quotation(capsys):
    assert main(["resolve", str(PACKAGE / "demo" / "news.jsonl")]) == 0
    stories = capsys.readouterr().out.partition(" Events ")[0]
    for part in (
        "st3;",
        "Sun 10 Mar 2024",
        "Island Wire",
        "14 people",
        "31 people",
        "every street",
    ):
        assert part in stories
