"""Every config of the papers trains on an invented corpus, and resolves a topic it has not seen."""

import json

import pytest

from graphcoref.collection.resolver import Resolver
from graphcoref.config import config_names, load_config, with_overrides
from graphcoref.errors import ConfigError
from graphcoref.evaluation import evaluate, get_protocol
from graphcoref.model.storage import load_model
from graphcoref.training.run import train
from graphcoref.training.splits import Splits
from tests.papers.helpers import invented_corpus

CORPUS = invented_corpus()
NAMES = [name.removeprefix("papers/") for name in config_names() if name.startswith("papers/")]
BASELINES = [
    "same-lemma-any",
    "same-lemma-all",
    "core-lemma",
    "core-lemma-delta",
    "core-lemma-delta-pipeline",
]
LEARNERS = sorted(set(NAMES) - {*BASELINES, "core-unsupervised"})


def small(name, *changes):
    config = load_config(f"papers/{name}")
    features = [feature.model_dump() for feature in config.encoder.features]
    features = [f | {"length": 1, "size": 4} if f["name"] == "characters" else f for f in features]
    scorer = {
        key: n for key, n in {"members": 2, "beside": 4}.items() if hasattr(config.scorer, key)
    }
    if config.scorer.name == "core":
        scorer = {"hidden": 64, "size": 32, "batch": 24, "document_weight": 1}
    if config.scorer.name in ("core", "contrastive-ccnn", "alpha-mix"):
        scorer["dropout"] = 0
    settings = {
        "encoder": {"features": features, "width": 16},
        "scorer": scorer,
        "training.scorer": {"epochs": 6, "learning_rate": 0.02},
    }
    if config.policy.name == "thesis-neural":
        settings |= {"policy.examples": 500, "clusterer.pace": 1, "training.policy.epochs": 3}
    return with_overrides(
        config, [*(f"{k}={json.dumps(v)}" for k, v in settings.items()), *changes]
    )


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setattr("graphcoref.training.run.train_calibrator", lambda *_: None)  # for speed

    def train_and_score(config):
        protocol = get_protocol(config.training.protocol)
        splits = Splits(protocol.split(CORPUS, "train"), protocol.split(CORPUS, "dev"), [])
        trained = train(config, splits, tmp_path)
        stored = Resolver(*load_model(tmp_path), trained.resolver.parser)
        return trained.history, evaluate(stored, CORPUS).scores[config.kinds[0]].pairwise

    return train_and_score


@pytest.mark.parametrize("name", BASELINES)
def test_a_baseline_links_equal_words_and_misses_synonyms(run, name):
    _, pairs = run(small(name))
    assert pairs.precision == 1
    assert 0.3 < pairs.recall < 0.7


@pytest.mark.parametrize("name", LEARNERS)
def test_a_model_learns_the_synonyms(run, name):
    history, pairs = run(small(name))
    for stage in {"scorer", "policy"} & history.keys():
        assert history[stage][-1] < 0.9 * history[stage][0]
    assert pairs.f1 > 0.85


@pytest.mark.parametrize("name", ["ccnn-agg", "treelstm-subtrees", "core-cce", "core-unsupervised"])
def test_without_training_the_synonyms_are_missed(run, name):
    _, pairs = run(small(name, "training.scorer.epochs=0"))
    assert 0.2 < pairs.f1 < 0.85


def test_core_refuses_an_encoder_that_it_would_leave_untrained(run):
    with pytest.raises(ConfigError, match="CORE reads fixed vectors"):
        run(small("core-cce", "encoder.layers=[bilstm]"))
