import io
import json
import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest
import torch

from graphcoref import viz
from graphcoref.collection.resolver import Graphs
from graphcoref.data import Document, LabelledDocument, Parse
from graphcoref.errors import ConfigError, InputError
from graphcoref.evaluation import Evaluation
from graphcoref.evaluation.comparison import Comparison, Place
from graphcoref.graphs.candidate.graph import candidate_graph
from graphcoref.graphs.cluster.clusterers.contraction import Contraction
from graphcoref.testing.samples import Collection, labelled_documents


def texts(figure):
    figure.savefig(io.BytesIO(), format="svg")
    return [text.get_text() for axes in figure.axes for text in axes.texts if text.get_text()]


@pytest.fixture(scope="module")
def graphs():
    """Four toy articles on two takeovers, with the right pairs scored high."""
    sample = Collection.of(labelled_documents())
    first = sample.cluster_graph()
    candidates = candidate_graph(sample.pairs, len(first))
    candidates.edata["score"] = torch.from_numpy(first.edges.mean)
    steps = list(Contraction().steps(first, lambda graph: graph.edges.mean, np.full(2, 0.5)))
    return Graphs(list(sample.batch.documents), sample.batch.graph, candidates, steps)


@pytest.mark.parametrize(("top_down", "steps"), [(False, "1232"), (True, "3212")])
def test_tokens_are_numbered_in_the_order_of_messages(top_down, steps):
    text = r"Hi Big Acme paid $\bad$"
    tokens = [word.span() for word in re.finditer(r"\S+", text)]
    parse = Parse(
        ("",) * 5, ("X",) * 5, (-1, 2, 3, -1, 3), ("root", "amod", "nsubj", "root", "obj")
    )
    document = Document("a", text, sentences=(tokens[:1], tokens[1:]), parse=parse)
    shown = texts(viz.plot_dependencies(document, 1, top_down=top_down))
    assert shown[0::3] == list(steps)
    assert shown[1::3] == ["amod", "nsubj", "root", "obj"]
    assert shown[2::3] == ["Big", "Acme", "paid", r"$\bad$"]


def test_a_mention_is_drawn_with_its_best_candidates(graphs):
    document = graphs.documents[0]
    name = document.text[document.mentions[0].start : document.mentions[0].end]
    shown = texts(viz.plot_candidates(graphs, [name], top=3))
    assert shown.count(name) == 4
    assert [float(text) > 0.8 for text in shown if re.fullmatch(r"\d\.\d\d", text)] == [True] * 3
    assert len(viz.plot_candidates(graphs, kind="entity", top=2).axes[0].lines) > 8


@pytest.mark.parametrize("across", [False, True])
def test_candidates_are_kept_to_one_article_or_to_the_others(across, graphs):
    shown = texts(viz.plot_candidates(graphs, 0, top=99, across=across))
    _, *sources = (text for text in shown if text in {d.id for d in graphs.documents})
    assert {source != graphs.documents[0].id for source in sources} == {across}


def test_a_step_names_its_pass_only_if_there_are_two(graphs):
    def title(graphs, step):
        return viz.plot_clusters(graphs, step, events=1).axes[0].get_title("left")

    twice, count = replace(graphs, steps=graphs.steps * 2), len(graphs.steps)
    assert "articles" not in title(graphs, 0)
    assert "within articles" in title(twice, count - 1) and "across articles" in title(twice, count)


def test_the_cluster_graph_shows_the_same_mentions_at_every_step(graphs):
    def sizes(step):
        shown = texts(viz.plot_clusters(graphs, step, events=1))
        names = [t for t in shown if not re.fullmatch(r"agent|patient|time|place|other|[\d.]+", t)]
        return [int(name.partition("×")[2] or 1) for name in names], shown

    (first, _), (last, shown) = sizes(0), sizes(-1)
    assert set(first) == {1} and sum(last) == len(first) and max(last) == 6
    assert {"agent", "patient"} <= set(shown)


def test_bands_show_splits_merges_and_mentions_on_one_side_only():
    places = [Place("d", 2 * index, 2 * index + 1) for index in range(7)]
    key = dict(zip(places[:6], "AAAABB", strict=True))
    response = {p: chain for p, chain in zip(places, "xxxyx-x", strict=True) if chain != "-"}
    evaluation = Mock(
        Evaluation,
        gold=[LabelledDocument(Document("d", "a a a a b b c"), ())],
        comparisons={"event": [Comparison(key, response)]},
        label="toy",
    )
    figure = viz.plot_chains(evaluation)
    assert texts(figure)[:4] == ["a (4)", "b (2)", "not in the key (1)", "a, b, c (5)"]
    assert set(texts(figure)[4:]) == {"left alone (1)", "not detected (1)"}
    assert Counter(bool(band.get_hatch()) for band in figure.axes[0].collections) == {
        False: 1,
        True: 4,
    }
    with pytest.raises(ConfigError, match='no kind "entity"'):
        viz.plot_chains(evaluation, kind="entity")


def test_training_curves_have_a_plot_a_stage_and_a_line_a_model(tmp_path):
    for name, history in {"a": {"scorer": [3, 2]}, "b": {"scorer": [4], "policy": [1]}}.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "history.json").write_text(json.dumps(history))
    figure = viz.plot_training(tmp_path / "a", tmp_path / "b")
    assert [axes.get_title("left") for axes in figure.axes] == ["scorer", "policy"]
    assert [list(line.get_ydata()) for line in figure.axes[0].lines] == [[3, 2], [4]]
    assert figure._repr_png_().startswith(b"\x89PNG")
    [axes] = viz.plot_training(tmp_path / "b", stages="policy").axes
    assert axes.get_title("left") == "policy"


def test_dev_scores_are_drawn_in_points_beside_their_stages_loss(tmp_path):
    history = {"frames": [5], "scorer": [3, 2], "scorer: dev event AP": [0.5, 0.75]}
    (tmp_path / "history.json").write_text(json.dumps(history))
    loss, score = viz.plot_training(tmp_path, stages="scorer").axes
    assert (loss.get_ylabel(), score.get_ylabel()) == ("loss", "event AP")
    assert list(score.lines[0].get_ydata()) == [50, 75]
    assert [axes.get_subplotspec().rowspan.start for axes in viz.plot_training(tmp_path).axes] == [
        0,
        0,
        1,
    ]


def test_what_cannot_be_drawn_gets_a_remedy(graphs, tmp_path):
    with pytest.raises(ConfigError, match=r"no step 99\. Choose one from 0"):
        viz.plot_clusters(graphs, 99)
    with pytest.raises(InputError, match='Did you mean "takeover"'):
        viz.plot_candidates(graphs, ["takover"])
    with pytest.raises(InputError, match='no mention reads "takover"'):
        viz.plot_candidates(graphs, "takover")
    for plot in (viz.plot_candidates, viz.plot_clusters, viz.plot_chains, viz.plot_dependencies):
        with pytest.raises(InputError, match=r"cannot be drawn from a list\. Give "):
            plot(graphs.documents)
    with pytest.raises(InputError, match="has no parse"):
        viz.plot_dependencies(replace(graphs.documents[0], parse=None))
    with pytest.raises(InputError, match="no training history"):
        viz.plot_training(tmp_path)


def test_without_matplotlib_the_import_names_the_extra():
    code = "import sys; sys.modules['matplotlib'] = None; import graphcoref.viz"
    finished = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "pip install matplotlib" in finished.stderr.splitlines()[-1]


def test_the_manuals_example_draws_and_saves(tmp_path, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs" / "report.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    names = {}
    for code in re.findall(r"(?ms)^```python\n(.*?)^```", manual):
        exec(code, names)
    saved = {path.name for path in tmp_path.iterdir()}
    assert saved == {"report.html", "tree.png", "candidates.png", "clusters.svg"}
