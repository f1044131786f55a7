import json

import pytest

import graphcoref
from graphcoref.cli.main import main
from tests.evaluation.helpers import SameWord


@pytest.fixture
def evaluate(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(graphcoref, "load", lambda model, **options: SameWord())
    mention = {"start": 5, "end": 11, "kind": "event", "chain": "deal"}
    texts = ["Acme bought [/bold] Zenith.", "Acme bought [/bold] it.", "Acme gained it."]
    corpus = tmp_path / "corpus.jsonl"
    corpus.write_text("\n".join(json.dumps({"text": t, "mentions": [mention]}) for t in texts))

    def run(*options):
        return main(["evaluate", "--corpus", str(corpus), *options]), *capsys.readouterr()

    return run


def test_json_has_the_protocol_the_scores_and_the_errors(evaluate):
    printed = json.loads(evaluate("--json", "--errors")[1])
    assert (printed["protocol"], printed["event"]["muc"]["recall"]) == ("gold-mentions", 0.5)
    assert [(e["error"], e["count"]) for e in printed["errors"]] == [("missed link", 2)]


def test_tables_carry_the_protocol_and_quote_text_as_it_is(evaluate):
    _, out, _ = evaluate("--protocol", "core", "--errors", "--alone", "three")
    assert "Events, core, within documents" in out
    assert "three articles" in out
    assert "Acme [bought] [/bold]" in out


def test_a_misspelt_protocol_gets_a_suggestion(evaluate):
    status, _, error = evaluate("--protocol", "end2end")
    assert status == 2
    assert 'Did you mean "end-to-end"?' in error


def test_a_missing_corpus_says_where_ecbplus_comes_from(tmp_path, capsys):
    assert main(["evaluate", "--corpus", str(tmp_path / "absent")]) == 2
    assert "cltl/ecbPlus" in capsys.readouterr().err
