"""Every registered component keeps the contract of its interface."""

import inspect
import string

import numpy as np
import pytest

from graphcoref import registry, testing


def every(known):
    return pytest.mark.parametrize("name", known.names())


@pytest.fixture
def options(tmp_path):
    """A component's options, by the name of the option. One that is still missing is an error."""
    words = [*string.ascii_lowercase, "bought", "the", "of"]
    rows = np.random.default_rng(0).normal(size=(len(words), 24)).round(3).astype(str)
    vectors = tmp_path / "vectors.txt"
    vectors.write_text("".join(f"{w} {' '.join(r)}\n" for w, r in zip(words, rows, strict=True)))
    values = {"vectors": str(vectors)}

    def options_of(known, name):
        wanted = inspect.signature(known.get(name)).parameters
        return {key: value for key, value in values.items() if key in wanted}

    return options_of


@every(registry.features)
def test_token_features(name, options):
    testing.check_features(name, **options(registry.features, name))


@every(registry.layers)
def test_graph_layers(name, options):
    testing.check_layer(name, **options(registry.layers, name))


@every(registry.detectors)
def test_mention_detectors(name, options):
    testing.check_detector(name, **options(registry.detectors, name))


@every(registry.scorers)
def test_pair_scorers(name, options):
    testing.check_scorer(name, **options(registry.scorers, name))


def test_the_ccnn_with_all_its_parts():
    testing.check_scorer("ccnn", views=True, residual=True, informed=True, shortcut=True)


@every(registry.policies)
def test_merge_policies(name, options):
    testing.check_policy(name, **options(registry.policies, name))


@every(registry.clusterers)
def test_clusterers(name, options):
    testing.check_clusterer(name, **options(registry.clusterers, name))
