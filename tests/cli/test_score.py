import json
import subprocess
import sys

import pytest

from graphcoref.cli.main import main


def conll(cells, name="a"):
    rows = [f"{name}\t0\t{i}\tword\t{cell}" for i, cell in enumerate(cells.split())]
    return "\n".join([f"#begin document ({name}); part 000", *rows, "#end document", ""])


@pytest.fixture
def score(tmp_path, capsys):
    def run(key, response, *options):
        (tmp_path / "key").write_text(key)
        (tmp_path / "response").write_text(response)
        status = main(["score", str(tmp_path / "key"), str(tmp_path / "response"), *options])
        return status, *capsys.readouterr()

    return run


def test_json_has_every_metric(score):
    _, out, _ = score(conll("(1) (1|(2) 1) (1)"), conll("(7) (7|(2) 7) (8)"), "--json")
    scores = json.loads(out)
    assert scores.keys() >= {"muc", "bcub", "ceafm", "ceafe", "blanc", "lea", "conll"}
    assert scores["muc"] == pytest.approx({"recall": 1 / 2, "precision": 1, "f1": 2 / 3})


def test_the_table_says_that_singletons_were_removed(score):
    _, out, _ = score(conll("(1) (1) (2) -"), conll("(1) (1) - (3)"), "--no-singletons")
    assert "Singletons removed" in out
    assert out.split()[-2:] == ["CoNLL", "100.00"]


def test_all_singletons_are_noted(score):
    assert "MUC is 0" in score(conll("(1) (2)"), conll("(1) (2)"))[1]


def test_a_span_in_two_chains_is_reported_with_its_line(score):
    status, _, error = score(conll("(1) (1)"), conll("(1) (1)|(2)"))
    assert status == 0
    assert "response:3: a span of chain 1 is repeated in chain 2" in error


@pytest.mark.parametrize(
    ("response", "message"),
    [
        (conll("(1) (1)", name="b"), "response: no document (a); part 000"),
        (conll("(1) (1)") + conll("-", name="b"), "key: no document (b)"),
        (conll("(1) (1)") * 2, "response:5: a second document"),
        (conll("(1 -"), 'response:2: "(1" is never closed'),
        (conll("- 1)"), 'response:3: "1)" was never opened'),
        (conll("- (x)"), 'response:3: "(x)" is no coreference column'),
        ('{"text": "a"}', "response:1: a token outside"),
        ("", "response: no"),
    ],
)
def test_a_bad_response_gets_a_message_naming_the_place(score, response, message):
    status, out, error = score(conll("(1) (1)"), response)
    assert (status, out) == (2, "")
    assert message in error


def test_a_missing_file_gets_a_message(tmp_path, capsys):
    assert main(["score", str(tmp_path / "absent"), str(tmp_path)]) == 2
    assert "absent: cannot read it" in capsys.readouterr().err


def test_scoring_does_not_load_torch(tmp_path):
    (tmp_path / "key").write_text(conll("(1) (1)"))
    script = (
        "import sys; from graphcoref.cli.main import main;"
        "sys.exit(main(['score', 'key', 'key']) or 'torch' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == 0
