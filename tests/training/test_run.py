import json

import pytest
import torch

import graphcoref
from graphcoref.cli.main import main
from graphcoref.config import load_config
from graphcoref.errors import ConfigError, InputError
from graphcoref.evaluation import evaluate, load_corpus
from graphcoref.testing.corpus import write_toy_corpus
from graphcoref.training import episodes, loop
from graphcoref.training.comparing import compare, differences
from graphcoref.training.run import train
from graphcoref.training.splits import load_splits

QUICK = [
    "training.extra=[]",
    "training.sample_sizes=[]",
    "training.detector.epochs=3",
    "training.scorer.epochs=6",
    "training.policy={epochs: 3, rollouts: 2, folds: 2}",
]
FLAGS = [f"--set={setting}" for setting in QUICK]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return write_toy_corpus(tmp_path_factory.mktemp("corpus") / "toy.jsonl")


@pytest.fixture(scope="module")
def recipe(corpus):
    config = load_config("default", QUICK)
    return config, load_splits(corpus, config.training)


@pytest.fixture(scope="module")
def trained(recipe, tmp_path_factory):
    return train(*recipe, tmp_path_factory.mktemp("model"), curves=True)


def test_every_stage_of_the_default_recipe_learns(trained):
    for stage in ("detector", "scorer", "scorer, fold 2", "policy, rollout 1", "confidence"):
        assert trained.history[stage][-1] < trained.history[stage][0]


def test_the_history_has_dev_scores_for_each_epoch(trained):
    rows = {name: row for name, row in trained.history.items() if ": dev " in name}
    assert {name: len(row) for name, row in rows.items() if "rollout 2" not in name} == {
        "detector: dev mention F1": 3,
        "detector: dev CoNLL F1 in articles": 3,
        "scorer: dev event AP": 6,
        "scorer: dev entity AP": 6,
        "policy, rollout 1: dev event CoNLL F1": 3,
        "policy, rollout 1: dev entity CoNLL F1": 3,
    }
    assert 0.8 < rows["detector: dev mention F1"][-1] <= 1
    assert 0.8 < rows["scorer: dev event AP"][-1] <= 1


@pytest.mark.parametrize("command", ["train", "compare"])
def test_a_missing_gpu_is_refused_before_the_corpus_is_read(command, tmp_path, capsys):
    (tmp_path / "small.yaml").write_text("encoder: {features: [pos]}")
    arguments = [str(tmp_path / "small.yaml"), "--corpus", "absent", "-o", str(tmp_path / "out")]
    assert main([command, *arguments, "--device", "cuda:99"]) == 2
    assert 'the device "cuda:99" is not available' in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_training_sends_the_transformer_to_the_device(recipe, tmp_path, monkeypatch):
    class Moved(Exception):
        pass

    def move(network, device, to=torch.nn.Module.to):
        if device == "cuda":
            raise Moved
        return to(network, device)

    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    monkeypatch.setattr(torch.nn.Module, "to", move)
    with pytest.raises(Moved):
        train(*recipe, tmp_path, device="cuda")


def test_a_stopped_run_carries_on_and_ends_like_an_unbroken_one(
    recipe, trained, tmp_path, monkeypatch
):
    epochs = []

    def stop_midway(message):
        epochs.append(message.partition(", loss")[0])
        if epochs.count("scorer: epoch 3 of 6") == 1:
            raise KeyboardInterrupt

    monkeypatch.setattr(loop, "note", stop_midway)
    with pytest.raises(KeyboardInterrupt):
        train(*recipe, tmp_path)
    assert not (tmp_path / "manifest.json").exists()
    resumed = train(*recipe, tmp_path)
    assert epochs.count("scorer: epoch 2 of 6") == epochs.count("detector: epoch 1 of 3") == 1
    assert resumed.resolver.manifest.checksum == trained.resolver.manifest.checksum
    assert not (tmp_path / "checkpoints").exists()


def test_the_policy_learns_from_scores_of_topics_that_the_scorer_has_not_seen(
    recipe, tmp_path, monkeypatch
):
    learned, scored = [], []
    for name, calls in (("loss", learned), ("score", scored)):
        method = getattr(episodes.Episode, name)

        def spy(episode, network, method=method, calls=calls):
            calls.append((network, episode.topic))
            return method(episode, network)

        monkeypatch.setattr(episodes.Episode, name, spy)
    train(*recipe, tmp_path)
    assert {topic for _, topic in scored} > {topic for _, topic in learned}
    assert not set(scored) & set(learned)


def test_a_first_pass_with_features_of_its_own_is_shared_whatever_links_articles(recipe, tmp_path):
    config, splits = recipe
    own = json.dumps([feature.model_dump() for feature in config.encoder.features])
    other = load_config(
        "default", [*QUICK, f"article.features={own}", "encoder.features=[transformer]"]
    )
    for name, each in (("plain", config), ("mixed", other)):
        train(each, splits, tmp_path / name, checkpoints=tmp_path / "shared")
    plain, mixed = (graphcoref.load(tmp_path / name) for name in ("plain", "mixed"))
    assert plain.model.pairs.features.width != mixed.model.pairs.features.width
    texts = [item.document.text for item in splits.dev]
    found = [
        [(m.start, m.end, m.chain) for m in each.resolve(texts, scope="document").mentions]
        for each in (plain, mixed)
    ]
    assert found[0] == found[1] != []


def test_dev_is_set_aside_by_whole_topics(recipe):
    train_topics, dev_topics = (
        {item.topic for item in part} for part in (recipe[1].train, recipe[1].dev)
    )
    assert (len(train_topics), len(dev_topics), train_topics & dev_topics) == (8, 2, set())


def test_without_topics_no_chain_crosses_into_dev(corpus, recipe, tmp_path):
    records = [
        json.loads(line) | {"topic": None, "subtopic": None}
        for line in corpus.read_text().splitlines()
    ]
    (tmp_path / "plain.jsonl").write_text("\n".join(map(json.dumps, records)))
    splits = load_splits(tmp_path / "plain.jsonl", recipe[0].training)
    seen, unseen = (
        {c for item in part for c in item.chains} for part in (splits.train, splits.dev)
    )
    assert unseen
    assert not seen & unseen


def test_one_document_is_too_few(corpus, recipe, tmp_path):
    (tmp_path / "one.jsonl").write_text(corpus.read_text().splitlines()[0])
    with pytest.raises(InputError, match="too few"):
        load_splits(tmp_path / "one.jsonl", recipe[0].training)


def test_a_model_is_not_scored_on_its_own_training_topics(corpus, trained):
    with pytest.raises(graphcoref.GraphcorefError, match="toy"):
        evaluate(trained.resolver, load_corpus(corpus))


def test_fine_tuning_prints_before_and_after_and_remembers_earlier_topics(corpus, tmp_path, capsys):
    assert (
        main(["train", "--from", "default", "--corpus", str(corpus), "-o", str(tmp_path), *FLAGS])
        == 0
    )
    shown = capsys.readouterr().out
    assert all(word in shown for word in ("before", "after", "gold mentions"))
    assert set(graphcoref.load(tmp_path).manifest.train_topics) > set(
        graphcoref.load().manifest.train_topics
    )


def test_an_unknown_key_gives_one_message(corpus, tmp_path, capsys):
    assert (
        main(["train", "default", "--corpus", str(corpus), "-o", str(tmp_path), "--set", "scoer=x"])
        == 2
    )
    assert (
        capsys.readouterr().err == 'error: default: unknown key "scoer". Did you mean "scorer"?\n'
    )


def test_compare_prints_a_row_for_each_config_and_trains_nothing_twice(corpus, tmp_path, capsys):
    for policy in ("average", "single"):
        (tmp_path / f"{policy}.yaml").write_text(
            f"extends: default\npolicy: {policy}\ndetector: given"
        )
    configs = [str(path) for path in tmp_path.glob("*.yaml")]
    command = [
        "compare",
        *configs,
        "--corpus",
        str(corpus),
        "-o",
        str(tmp_path),
        "--seeds",
        "2",
        *FLAGS,
    ]
    assert main(command) == 0
    first = capsys.readouterr()
    assert [line.count("±") for line in first.out.splitlines() if "gold-mentions" in line] == [2, 2]
    assert first.err.count("scorer: epoch 1 of") == 2
    main(command)
    assert capsys.readouterr() == (first.out, "")
    assert "Gains are over" in first.out


def test_each_topic_is_dev_in_one_fold_and_a_config_gains_nothing_over_its_copy(corpus, tmp_path):
    settings = [*QUICK, "article=null", "evidence=[wording]", "detector=given", "policy=average"]
    configs = [load_config("default", [*settings, f"name={name}"]) for name in ("one", "copy")]
    models, _ = compare(configs, corpus, tmp_path, seeds=1, folds=2)
    topics = sorted({item.topic for item in load_corpus(corpus)})
    assert sorted(topic for model in models for topic in model.dev_topics) == topics
    assert all(sorted([*model.train_topics, *model.dev_topics]) == topics for model in models)
    found = list(differences(["one", "copy"], tmp_path, seeds=1, folds=2))
    assert [(each.gain, each.interval) for each in found] == [(0, (0, 0))] * 4
    with pytest.raises(ConfigError, match="fewer folds"):
        compare(configs, corpus, tmp_path, seeds=1, folds=100)
