import json
import os
import subprocess
import sys
import textwrap

import pytest

from graphcoref.cli.main import main
from graphcoref.files import PACKAGE
from tests.formats.readers.saving import as_docx, as_pdf

DEMO = PACKAGE / "demo" / "articles"
ARTICLE = (DEMO / "quake-strikes.txt").read_text("utf-8")


def run(*arguments, **environment):
    command = [sys.executable, "-m", "graphcoref", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)


def chains(capsys, *arguments):
    assert main(["resolve", *map(str, arguments), "-o", "-"]) == 0
    result = json.loads(capsys.readouterr().out)
    words = {m["id"]: " ".join(m["text"].split()) for m in result["mentions"]}
    return sorted(sorted(words[name] for name in chain["mentions"]) for chain in result["chains"])


def test_the_demo_prints_events_and_entities(capsys):
    assert main(["resolve", str(DEMO)]) == 0
    shown = capsys.readouterr().out
    assert all(word in shown for word in ("Events", "Entities", "Norvane", "earthquake"))


def test_another_process_offline_with_another_hash_seed_prints_the_same_json(capsys):
    main(["resolve", str(DEMO), "-o", "-"])
    other = run("resolve", DEMO, "-o", "-", PYTHONHASHSEED="7", HF_HUB_OFFLINE="1")
    assert (other.returncode, other.stderr) == (0, "")
    assert json.loads(other.stdout)["chains"] == json.loads(capsys.readouterr().out)["chains"]


def test_an_absent_encoder_gives_one_message(tmp_path):
    failed = run("resolve", DEMO, HF_HUB_OFFLINE="1", HF_HUB_CACHE=str(tmp_path))
    [message] = failed.stderr.splitlines()
    assert failed.returncode == 2
    assert "all-MiniLM-L12-v2" in message
    assert "--encoder" in message


@pytest.mark.parametrize(
    "saved",
    [
        ARTICLE.encode("utf-16"),
        ARTICLE.replace("\n", "\r\n").encode("utf-8-sig"),
        ARTICLE.replace(" in Velmora", "\nin Velmora").replace(" to stay", "\nto stay").encode(),
    ],
    ids=["UTF-16", "BOM and CRLF", "hard-wrapped"],
)
def test_a_file_gives_the_same_chains_however_it_was_saved(tmp_path, capsys, saved):
    (tmp_path / "saved.txt").write_bytes(saved)
    assert chains(capsys, tmp_path / "saved.txt") == chains(capsys, DEMO / "quake-strikes.txt")


def test_a_word_file_and_a_pdf_give_the_chains_of_their_text(tmp_path, capsys):
    paragraphs = ARTICLE.strip().split("\n\n")
    (tmp_path / "a.docx").write_bytes(as_docx(paragraphs))
    lines = [line for paragraph in paragraphs for line in textwrap.wrap(paragraph, 90)]
    (tmp_path / "a.pdf").write_bytes(as_pdf(lines[:3], lines[3:]))
    expected = chains(capsys, DEMO / "quake-strikes.txt")
    assert chains(capsys, tmp_path / "a.docx") == chains(capsys, tmp_path / "a.pdf") == expected


def test_curly_quotes_give_the_same_chains(tmp_path, capsys):
    plain = (DEMO / "oakhaven-farmers.txt").read_text("utf-8")
    (tmp_path / "curly.txt").write_text(plain.replace("'", "’"), "cp1252")
    curly = json.dumps(chains(capsys, tmp_path / "curly.txt")).replace("\\u2019", "'")
    assert json.loads(curly) == chains(capsys, DEMO / "oakhaven-farmers.txt")


def test_one_bad_article_is_listed_and_the_rest_resolve(tmp_path, capsys):
    (tmp_path / "in.jsonl").write_text(json.dumps({"text": ARTICLE}) + "\n{oops\n")
    assert main(["resolve", str(tmp_path), "-o", "-"]) == 0
    shown = capsys.readouterr()
    assert len(json.loads(shown.out)["skipped"]) == 1
    assert json.loads(shown.out)["mentions"]
    assert "warning: skipped" in shown.err


@pytest.mark.parametrize(
    ("content", "flags", "message"),
    [
        (None, [], "in.jsonl"),
        ("", [], "empty"),
        ("{oops", [], "in.jsonl"),
        ('{"text": "a", "mentions": [{"start": 0, "end": 9, "kind": "event"}]}', [], "9"),
        ('{"text": "a"}', ["--threshold", "high"], "--threshold high"),
        ('{"text": "a"}', ["--model", "nowhere"], "no such model"),
    ],
)
def test_a_failed_run_gives_one_message_and_keeps_the_old_output(
    tmp_path, capsys, content, flags, message
):
    source, output = tmp_path / "in.jsonl", tmp_path / "chains.json"
    output.write_text("earlier")
    if content is not None:
        source.write_text(content)
    assert main(["resolve", str(source), "-o", str(output), *flags]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert line.startswith("error: ")
    assert message in line
    assert output.read_text() == "earlier"


def test_help_does_not_load_torch():
    code = (
        "import sys, graphcoref.cli.main as m; m.build_parser(); sys.exit('torch' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_doctor_passes_here_and_fails_on_a_missing_model(capsys):
    assert main(["doctor"]) == 0
    assert main(["doctor", "--model", "nowhere"]) == 2
    assert "FAILED" in capsys.readouterr().out
