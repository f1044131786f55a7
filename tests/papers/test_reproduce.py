import json
import re

import numpy as np
import pytest
from rich.console import Console
from sklearn.metrics import precision_recall_curve

from graphcoref.cli.main import main
from graphcoref.errors import InputError
from graphcoref.evaluation import evaluate, get_protocol
from graphcoref.evaluation.task import Task
from graphcoref.papers.tables import pair_tables, plots, published
from graphcoref.papers.tables.cache import ExperimentCache
from graphcoref.papers.tables.catalogue import CATALOGUE
from graphcoref.papers.tables.joint_tables import compare_mixes
from graphcoref.papers.tables.pair_experiment import PairExperiment
from graphcoref.papers.tables.pairs import Pairs
from graphcoref.papers.tables.run import reproduce
from graphcoref.papers.tables.statistics import distortion, symbiosis
from graphcoref.papers.tables.table import Row, Table
from tests.evaluation.helpers import cached_ecbplus
from tests.papers.helpers import invented_corpus, parsed

CORPUS = invented_corpus()


def figures(table):
    return {row.name: list(row.runs[0]) for row in table.rows if row.runs}


def test_the_best_threshold_gives_scikit_learns_best_f1():
    chance = np.random.default_rng(0)
    same = chance.random(300) < 0.3
    scores = (same + chance.normal(size=300)).round(1)
    precision, recall, _ = precision_recall_curve(same, scores)
    best = max(2 * precision * recall / (precision + recall + 1e-12))
    assert Pairs({"same": same, "score": scores}).at_best().f1 == pytest.approx(best)


def test_alpha_and_the_threshold_come_from_the_first_set_alone():
    def pairs(partners):
        score, partners = np.array([0.0, -1, -0.5, -2]), np.array(partners)
        columns = {"score": score, "members": score[:, None], "same": np.arange(4) < 2}
        return Pairs(columns | {"partners": partners, "trees": np.zeros(4)})

    helpful, misleading = pairs([0, 0, -9, -9]), pairs([-99, -99, 0, 0])
    assert compare_mixes(helpful, misleading)["partners"] == [100, 0]
    assert compare_mixes(misleading, misleading)["partners"] == pytest.approx([80, 80])


def test_a_cell_shows_the_mean_the_spread_the_published_figure_and_the_difference():
    rows = [Row("Ours", [[69.0], [70.0], [71.0]], [70.4]), Row("Cited", [], [61])]
    table = Table("Title", "`core`", ["F1"], rows)
    assert "| Ours | 70.0 ± 1.0 (70.4, -0.4) |\n| Cited | (61) |" in table.markdown()
    with (console := Console()).capture() as shown:
        console.print(table.for_terminal())
    assert "Ours ours 70.0 ± 1.0 published 70.4 difference -0.4" in " ".join(shown.get().split())


def test_a_table_says_where_the_published_order_does_not_hold():
    rows = [Row("A", [[1, 5, 3]], [2, 2, 2]), Row("B", [[2, 4, 3]], [1, 1, 1])]
    assert Table("Title", "`core`", ["Dev", "Train", "Test"], rows).remarks.split("\n\n") == [
        'The published order does not hold for "Dev". Here: B > A.',
        'The published order does not hold for "Test". Here: A = B.',
    ]


def test_a_row_may_be_published_for_some_columns_only():
    rows = [Row("A", [[1, 5]], [None, 2]), Row("B", [[2, 4]], [1, 1])]
    table = Table("Title", "`core`", ["Dev", "Test"], rows)
    assert "| A | 1.0 | 5.0 (2, +3.0) |" in table.markdown()
    assert not table.remarks


def test_table_5_4_and_the_distortion_count_what_the_thesis_describes(tmp_path):
    one = parsed("a", "Ann>1/A won>1/w gold>1", "Bo>1/B left>1/l", topic="1")
    other = parsed("b", "Ann>2/A then>2 won>2/w", "Ann>1/A spoke>1/s", topic="1")
    experiment = PairExperiment(ExperimentCache([one, other], tmp_path))
    assert [across for _, across in figures(*symbiosis(experiment)).values()] == [25, 50, 50, 100]
    assert list(figures(*distortion(experiment)).values()) == [[50], [0]]


def test_the_thesis_dev_split_has_the_pair_counts_of_its_table_5_2(shared_data):
    cache = ExperimentCache(cached_ecbplus(shared_data / "ecbplus"), None)
    events = np.array(
        [
            (item.subtopic, item.document.id)
            for item in cache.split("tanner-pairs", "dev")
            for mention in item.document.mentions
            if mention.kind == "event"
        ]
    )
    together, within = np.triu(events.T[:, None] == events.T[:, :, None], k=1).sum(axis=(1, 2))
    assert (within, together - within) == (775, 8939)


def test_a_table_agrees_with_evaluate_and_is_not_worked_out_twice(tmp_path, monkeypatch):
    monkeypatch.setattr(published, "CORE", published.CORE[:2])
    cache = ExperimentCache(CORPUS, tmp_path)
    (([table], [saved]),) = reproduce(["core"], cache)
    scores = evaluate(cache.model(cache.config("core-lemma")), CORPUS, protocol="core").scores
    assert figures(table)["Lemma"][-1] == pytest.approx(100 * scores["event"].conll)
    assert saved.read_text("utf-8") == table.markdown()

    monkeypatch.setattr(ExperimentCache, "model", lambda *_: pytest.fail("trained again"))
    assert next(reproduce(["core"], ExperimentCache(CORPUS, tmp_path)))[0] == [table]


def test_the_table_of_repeated_mentions_agrees_with_its_protocol(tmp_path, monkeypatch):
    def article(name):
        return parsed(name, "fled>0/x fled>0/x escaped>0/x won>0/y won>0/z", topic="36")

    monkeypatch.setattr(published, "TABLE_5_1", published.TABLE_4_6[:1])
    cache, test = ExperimentCache(CORPUS, tmp_path), [article("36_1ecb"), article("36_2ecb")]
    inputs = {item.document.id: item.document for item in test}
    cache._tasks["tanner"] = Task(get_protocol("tanner"), "test", test, inputs)
    (([within, across, _], _),) = reproduce(["5.1"], cache)
    # Only x is left. MUC finds 1 of its 2 links in each article, and 4 of the 5 in both.
    assert [figures(t)["Same lemma, any"][0] for t in (within, across)] == pytest.approx(
        [200 / 3, 800 / 9]
    )


def test_other_vectors_or_labels_are_measured_anew(tmp_path):
    def remembered(corpus, numbers, value):
        (tmp_path / "mine.txt").write_text(f"dog {numbers}\n")
        cache = ExperimentCache(corpus, tmp_path, vectors={"words.txt": str(tmp_path / "mine.txt")})
        return cache.remember("what", cache.config("core-cce"), lambda: value)

    assert remembered(CORPUS, "1 2", "first") == remembered(CORPUS, "1 2", "second") == "first"
    assert remembered(CORPUS, "1 3 5", "third") == "third"
    assert remembered(CORPUS[1:], "1 2", "fourth") == "fourth"


def test_a_missing_file_stops_the_run_before_any_training(tmp_path):
    cache = ExperimentCache(CORPUS, tmp_path / "out", vectors={"characters.txt": "absent.txt"})
    with pytest.raises(InputError, match=r"absent\.txt.*char-embeddings"):
        next(reproduce(["core", "4.2"], cache))
    with pytest.raises(InputError, match="CRETE"):
        next(reproduce(["5.4", "4.6"], ExperimentCache(CORPUS, tmp_path / "out")))
    assert not (tmp_path / "out").exists()


def test_every_entry_makes_its_tables_and_plots(tmp_path, monkeypatch):
    # Fewer rows, for speed: test_configs.py trains every model.
    monkeypatch.setattr(published, "CORE", published.CORE[:3])
    monkeypatch.setattr(published, "TABLE_4_6", published.TABLE_4_6[:2])
    monkeypatch.setattr(published, "FULL_KEY", published.FULL_KEY[:2])
    monkeypatch.setattr(published, "TABLE_5_1", published.TABLE_4_6[:1])
    monkeypatch.setattr(pair_tables, "WINDOWS", {1: (58.4, 62.1)})
    monkeypatch.setattr(plots, "SHARES", (0.5, 1.0))
    monkeypatch.setattr("graphcoref.training.run.train_calibrator", lambda *_: None)
    cache, test = ExperimentCache(CORPUS, tmp_path, quick=True), CORPUS[-3:]
    inputs = {item.document.id: item.document for item in test}
    cache._tasks["tanner"] = Task(get_protocol("tanner"), "test", test, inputs)
    titles = []
    for name, (tables, paths) in zip(CATALOGUE, reproduce(list(CATALOGUE), cache), strict=True):
        for table in tables:
            values = np.array(list(figures(table).values()))
            assert values.shape[1] == len(table.columns)
            assert 0 <= values.min() <= values.max() <= 100
            assert values.any()
        is_plot = CATALOGUE[name].summary.startswith("plot")
        own = [path for path in paths if path.stem.startswith(name) and path.stat().st_size]
        assert [path.suffix for path in own] == [".md", ".png"][: 1 + is_plot]
        titles += [table.title for table in tables]
    page = (tmp_path / "papers-tables-quick.md").read_text("utf-8")
    assert re.findall(r"(?m)^### (.*)", page) == titles
    pictures = re.findall(r"!\[.*\]\((.*)\)", page)
    assert [(tmp_path / picture).is_file() for picture in pictures] == [True] * 4


def test_the_command_lists_its_tables_and_prints_one(tmp_path, capsys, monkeypatch):
    assert main(["reproduce", "--list"]) == 0
    assert "5.5" in capsys.readouterr().out
    monkeypatch.setattr("graphcoref.evaluation.load_corpus", lambda _: CORPUS)
    assert main(["reproduce", "5.4", "--corpus", "ecb", "-o", str(tmp_path)]) == 0
    shown = " ".join(capsys.readouterr().out.split())
    assert "published 65 68 difference +35.0 +32.0" in shown


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["4.66"], 'Did you mean "4.6"?'),
        ([], "github.com/cltl/ecbPlus"),
        (["--corpus", "absent.zip"], "github.com/cltl/ecbPlus"),
        (["--corpus", "mine.jsonl"], "this is not ECB+"),
        (["--corpus", "mine.jsonl", "-o", "mine.jsonl"], "Name a folder"),
    ],
)
def test_bad_usage_gets_one_message(arguments, message, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    mention = {"start": 0, "end": 4, "kind": "event", "chain": "a"}
    (tmp_path / "mine.jsonl").write_text(json.dumps({"text": "Sold.", "mentions": [mention]}))
    assert main(["reproduce", *arguments]) == 2
    assert message in capsys.readouterr().err
