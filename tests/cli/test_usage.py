"""Mistakes on the command line: each gets one line, before any input is read."""

from pathlib import Path

import pytest

from graphcoref.cli.main import main


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("", "required: COMMAND. See graphcoref --help."),
        ("reslove a", 'unknown command "reslove". Did you mean "resolve"?'),
        ("index ad", 'unknown action "ad". Did you mean "add"?'),
        ("resolve a --treshold 1", 'unknown option --treshold. Did you mean "--threshold"?'),
        ("resolve a --thr=1", 'unknown option --thr. Did you mean "--threshold"?'),
        ("index list a --format csv", "unknown option --format. See graphcoref index list --help."),
        ("resolve a -o out.json b", 'unexpected argument "b"'),
        ("resolve a --scope doc", 'unknown --scope "doc". Choose from: collection, document.'),
        ("resolve a --threshold events=0.5", 'Did you mean "event"?'),
        ("resolve a --threshold 70", "--threshold 70: this is no probability"),
        ("index add notes.txt a", "notes.txt: this is a file. Name a folder."),
        ("train default --corpus a -o notes.txt/model", "notes.txt/model: cannot write in"),
        ("compare default --corpus a -o notes.txt", "notes.txt: this is a file"),
        (
            "compare default typo.yaml --corpus a",
            'typo.yaml: unknown layer "gta" at encoder.layers[1]. Did you mean "gat"?',
        ),
    ],
)
def test_a_mistake_gets_one_line_with_a_remedy(command, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("notes.txt").touch()
    Path("typo.yaml").write_text("encoder: {layers: [gcn, gta]}")
    assert main(command.split()) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert line.startswith("error: ")
    assert message in line
