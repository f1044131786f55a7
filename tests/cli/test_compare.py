import json
from pathlib import Path
from types import SimpleNamespace

import pytest

from graphcoref.cli.main import main
from graphcoref.cli.training import swept_overrides, variant_name
from graphcoref.errors import ConfigError
from graphcoref.testing import write_toy_corpus


@pytest.mark.parametrize(
    ("seeds", "cell", "note"), [(1, "60.0", "kept: seed 0."), (3, "70.0 ± 10.0", "seeds 0 to 2.")]
)
def test_the_table_has_a_spread_only_for_several_seeds(
    seeds, cell, note, tmp_path, monkeypatch, capsys
):
    def compare(configs, corpus, folder, *, seeds, folds, device):
        scores = [{"event": score} for score in (0.6, 0.7, 0.8)[:seeds]]
        return [[SimpleNamespace(name="mine", config=configs[0], dev_scores=s) for s in scores]]

    monkeypatch.setattr("graphcoref.training.comparing.compare", compare)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.yaml").write_text("encoder: {features: [pos]}\nscorer: same-lemma")
    assert main(["compare", "mine.yaml", "--corpus", "any", "--seeds", str(seeds)]) == 0
    shown = " ".join(capsys.readouterr().out.split())
    assert f"mine gold-mentions {cell} CoNLL" in shown
    assert shown.endswith(note)


@pytest.mark.parametrize(
    ("sweeps", "expected"),
    [
        ([], [()]),
        (["a=1,2", "b=x"], [("a=1", "b=x"), ("a=2", "b=x")]),
        (["a=[], [x, y],{k: 1e-5}"], [("a=[]",), ("a=[x, y]",), ("a={k: 1e-5}",)]),
        (['a="x,y",é,é'], [('a="x,y"',), ("a=é",)]),
    ],
)
def test_a_sweep_is_cut_at_its_outermost_commas(sweeps, expected):
    assert swept_overrides(sweeps) == expected


@pytest.mark.parametrize(
    "sweeps", [["a"], ["a="], ["=1,2"], ["a=[1,2"], ["a=1]: [2"], ["a=1", "a=2"]]
)
def test_a_faulty_sweep_gets_a_remedy(sweeps):
    with pytest.raises(ConfigError, match=r"--sweep .*A,B"):
        swept_overrides(sweeps)


def test_a_swept_name_is_one_folder_of_bounded_length():
    assert variant_name("m", ["a={model: ../x}", "b=2"]) == "m,a={model=.._x},b=2"
    long = {variant_name("m", [f"a={'x' * 300}{end}"]) for end in "12"}
    assert len(long) == 2 and max(map(len, long)) < 120


def test_a_sweep_trains_each_value_and_prints_json(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write_toy_corpus("toy.jsonl", topics=3)
    (tmp_path / "mine.yaml").write_text(
        "kinds: [event]\nencoder: {features: [characters]}\nscorer: {name: ffnn, hidden: [8]}\n"
        "candidates: {complete: true}\ntraining: {scorer: {patience: 1}}"
    )
    command = ["compare", "mine.yaml", "--corpus", "toy.jsonl", "--seeds", "1", "--json"]
    assert main([*command, "--sweep", "training.scorer.epochs=0,50"]) == 0
    printed = json.loads(capsys.readouterr().out)
    none, many = printed["configs"]
    assert (none["name"], many["set"]) == (
        "mine,training.scorer.epochs=0",
        ["training.scorer.epochs=50"],
    )
    history = json.loads(Path(many["runs"][0]["folder"], "history.json").read_text())
    assert 1 < len(history["scorer"]) == len(history["scorer: dev event AP"]) < 50
    gain = many["mean"]["event"] - none["mean"]["event"]
    assert [each["gain"] for each in printed["gains"]] == pytest.approx([0, gain])
