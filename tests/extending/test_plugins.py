"""The examples of docs/extending.md, and plugins that go wrong."""

import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import graphcoref
from graphcoref import registry, testing
from graphcoref.cli.main import build_parser, main
from graphcoref.config import load_config
from graphcoref.errors import ConfigError
from graphcoref.model.model import Model
from graphcoref.plugins import load_plugin

FIXED_WIDTH = """
import torch
from graphcoref.registry import scorers
from graphcoref.scorers import PairScorer

@scorers.register("fixed")
class Fixed(PairScorer):
    reads_evidence = True

    def __init__(self):
        super().__init__()
        self.weigh = torch.nn.Linear(122, 1)

    def forward(self, graph, table, embedded):
        return self.weigh(graph.edata["evidence"]).flatten()
"""


def test_a_layer_of_twenty_lines_trains_saves_loads_and_resolves(manual, forget, capsys):
    assert len(Path("gated.py").read_text("utf-8").splitlines()) <= 20
    exec(manual["python"][0], {})
    train, resolve = (shlex.split(line) for line in manual["sh"][0].splitlines())
    forget()
    assert main(train[1:]) == 0
    resolver = graphcoref.load("gated-model")
    assert min(resolver.manifest.dev_scores.values()) > 0.8
    model = resolver.model
    for stack in (
        model.detection.detector.stack,
        model.article.stack,
        model.pairs.encoder,
        model.policy.stack,
    ):
        assert [type(layer).__name__ for layer in stack.layers] == ["GatedSum"]
    trained = resolver.resolve(testing.toy_corpus(topics=5))

    # The file lies within reach of `import`, and still the model must not import it.
    forget()
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(Path.cwd())
        assert main(["resolve", "toy.jsonl", "--model", "gated-model"]) == 2
    assert manual[""][0] in capsys.readouterr().err
    assert "gated" not in sys.modules

    subprocess.run([sys.executable, "-m", *resolve], check=True)
    result = graphcoref.Result.load("chains.json")
    assert [m.chain for m in result.mentions] == [m.chain for m in trained.mentions]
    assert 10 < len(result.chains) < len(result.mentions)


def test_the_other_five_examples_pass_their_checks_and_make_a_model(manual):
    exec(manual["python"][1], {})
    testing.write_toy_corpus("toy.jsonl", topics=2)
    assert main(["train", "parts.yaml", "--corpus", "toy.jsonl", "-o", "model"]) == 0
    resolver = graphcoref.load("model")
    assert list(resolver.manifest.plugins.values()) == ["parts"] * 5
    record = testing.toy_corpus()[0] | {"mentions": None}
    assert "stunned" in [mention.text for mention in resolver.resolve([record]).mentions]


def test_evidence_of_twenty_lines_trains_saves_loads_and_resolves(manual, forget):
    assert len(Path("capitals.py").read_text("utf-8").splitlines()) <= 20
    corpus = str(testing.write_toy_corpus("toy.jsonl", topics=3))
    plugin = ["--plugin", "capitals.py"]
    assert main(["train", "capitals.yaml", *plugin, "--corpus", corpus, "-o", "model"]) == 0
    forget()
    assert main(["resolve", corpus, "--model", "model"]) == 2
    resolve = ["resolve", corpus, "--keep-mentions", "--model", "model", "-o", "chains.json"]
    assert main([*resolve, *plugin]) == 0
    result, manifest = graphcoref.Result.load("chains.json"), graphcoref.load("model").manifest
    assert 6 < len(result.chains) < len(result.mentions)
    assert manifest.inputs["scorer"][-2:] == ["capitals.both", "capitals.only_one"]


def test_released_plugins_and_keys_work_on_top_of_the_default_recipe(manual):
    Path("fixed.py").write_text(FIXED_WIDTH)
    Path("mine.yaml").write_text(
        "extends: default\ndetector: by-tag\nscorer: fixed\npolicy: blend\nclusterer: one-by-one\n"
        "training: {extra: [], strangers: 1, detector: {epochs: 1}}"
    )
    corpus = str(testing.write_toy_corpus("toy.jsonl", topics=2))
    plugins = ["--plugin", "parts.py", "--plugin", "fixed.py"]
    assert main(["train", "mine.yaml", *plugins, "--corpus", corpus, "-o", "model"]) == 0
    resolver = graphcoref.load("model")
    assert resolver.manifest.config.training.distractors == 1
    result = resolver.resolve(["Acme bought Zenith.", "Acme sold Zenith."], threshold=0.01)
    assert sorted(len(chain.mentions) for chain in result.entities) == [2, 2]


def test_layers_stack_from_yaml_on_both_graphs(manual):
    model = Model(load_config("stacked.yaml"))
    stacks = (model.pairs.encoder, model.policy.stack)
    assert [[type(layer).__name__ for layer in stack.layers] for stack in stacks] == [
        ["ChildSumTreeLSTM", "TopDownTreeLSTM", "GAT"],
        ["RGCN", "GraphSAGE"],
    ]


def test_an_entry_point_is_imported_only_when_its_name_is_used(manual, monkeypatch):
    [(group, entries)] = tomllib.loads(manual["toml"][0])["project"]["entry-points"].items()
    installed = Path("gated-1.0.dist-info")
    installed.mkdir()
    (installed / "METADATA").write_text("Name: gated\nVersion: 1.0\n")
    (installed / "entry_points.txt").write_text(f"[{group}]\ngated = {entries['gated']}\n")
    monkeypatch.syspath_prepend(Path.cwd())
    assert "gated" in registry.layers.names() and "gated" not in sys.modules
    testing.check_layer("gated")


def test_a_broken_entry_point_gets_one_clear_error(monkeypatch):
    installed = Path("stale-1.0.dist-info")
    installed.mkdir()
    (installed / "METADATA").write_text("Name: stale\nVersion: 1.0\n")
    (installed / "entry_points.txt").write_text("[graphcoref.layers]\nstale = gone:Layer\n")
    monkeypatch.syspath_prepend(Path.cwd())
    with pytest.raises(ConfigError, match=r'gone:Layer: the layer "stale" cannot be imported'):
        registry.layers.get("stale")


def test_commands_that_need_a_model_take_plugins_and_others_do_not():
    parser = build_parser()
    for command in (
        ["resolve", "a"],
        ["index", "add", "a", "b"],
        ["compare", "a", "--corpus", "c"],
    ):
        options = parser.parse_args([*command, "--plugin", "a.py", "--plugin", "b.py"])
        assert options.plugin == ["a.py", "b.py"]
    with pytest.raises(ConfigError, match="unknown option --plugin"):
        parser.parse_args(["export", "chains.json", "--plugin", "a.py"])


@pytest.mark.parametrize(
    ("name", "code", "complaint"),
    [
        ("mine.txt", "", "mine.txt: no such plugin"),
        ("mine.py", "x = 1\ndef (", "mine.py, line 2: the plugin fails with SyntaxError"),
        ("mine.py", "\n\nimport nowhere", "line 3: .*No module named 'nowhere'"),
        ("mine.py", "from graphcoref.registry import layers\nlayers.register(int)", "has no name"),
        ("json.py", "", 'already called "json". Rename'),
        ("mine.py", "from graphcoref.registry import layers\nlayers.register('gat')(int)", "taken"),
    ],
)
def test_a_faulty_plugin_gets_one_clear_error(name, code, complaint):
    Path(name).write_text(code)
    with pytest.raises(ConfigError, match=complaint):
        load_plugin(name)
    assert "mine" not in sys.modules


def test_a_plugin_may_start_with_import_dgl():
    Path("mine.py").write_text(
        "import sys\nassert 'graphcoref.graphs.library' in sys.modules\nimport dgl\n"
        "print(dgl.graph(([0], [1])).num_nodes())"
    )
    code = "from graphcoref.plugins import load_plugin; load_plugin('mine.py')"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "2\n"


def test_a_plugin_that_is_given_twice_runs_once(capsys):
    Path("mine.py").write_text("print('ran')")
    assert load_plugin("mine.py") is load_plugin(Path("mine.py").resolve())
    assert capsys.readouterr().out == "ran\n"
