from types import SimpleNamespace

import pytest

from graphcoref.cli.main import main


@pytest.mark.parametrize(
    ("seeds", "cell", "note"), [(1, "60.0", "kept: seed 0."), (3, "70.0 ± 10.0", "seeds 0 to 2.")]
)
def test_the_table_has_a_spread_only_for_several_seeds(
    seeds, cell, note, tmp_path, monkeypatch, capsys
):
    def compare(configs, corpus, folder, *, seeds, folds):
        scores = [{"event": score} for score in (0.6, 0.7, 0.8)[:seeds]]
        return [[SimpleNamespace(name="mine", config=configs[0], dev_scores=s) for s in scores]]

    monkeypatch.setattr("graphcoref.training.comparing.compare", compare)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.yaml").write_text("encoder: {features: [pos]}\nscorer: same-lemma")
    assert main(["compare", "mine.yaml", "--corpus", "any", "--seeds", str(seeds)]) == 0
    shown = " ".join(capsys.readouterr().out.split())
    assert f"mine gold-mentions {cell} CoNLL" in shown
    assert shown.endswith(note)
