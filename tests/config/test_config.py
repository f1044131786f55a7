import pytest

from graphcoref.config import Component, build, config_names, load_config
from graphcoref.errors import ConfigError
from graphcoref.registry import clusterers, layers


@pytest.fixture
def write(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "mine.yaml").write_text(text, encoding)
        return tmp_path / "mine.yaml"

    return write


@pytest.mark.parametrize("name", config_names())
def test_every_bundled_config_is_valid(name):
    assert load_config(name).encoder.features


def test_a_config_inherits_what_it_does_not_change(write):
    config = load_config(write("extends: default\nencoder: {width: 7}"))
    assert (config.name, config.encoder.width) == ("mine", 7)
    assert config.encoder.layers == load_config("default").encoder.layers


def test_another_component_does_not_inherit_the_options_of_the_old_one():
    assert load_config("default", ["detector.name=given"]).detector == Component(name="given")


def test_an_override_adds_an_option_to_a_bare_name(write):
    config = load_config(write("scorer: ccnn"), ["scorer.hidden=5"])
    assert config.scorer == Component(name="ccnn", hidden=5)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_config_opens_however_it_was_saved(write, encoding):
    assert load_config(write("name: café\r\n", encoding)).name == "café"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("encoder: {widht: 3}", r'mine.yaml: unknown key "encoder.widht". Did you mean "width"\?'),
        ("encoder: {width: -3}", "encoder.width: .* greater than 0"),
        ("name: a\n  b: c", "mine.yaml, line 2: not valid YAML"),
        ("name: !!python/object/apply:os.getcwd []", "not valid YAML"),
        ("encoder:\n\twidth: 3", "line 2: .* not tabs"),
        ("scorer:\u00a0", '"scorer" has no value'),
        ("encoder: {layers: gat}", r"encoder.layers: .* a list, such as \[a, b\]"),
        ("training: fast", "training: .* keys with values"),
        ("thresholds: {events: 0.5}", "thresholds.events: .*'event' or 'entity'"),
        ("- a list", "key: value"),
        ("extends: mine.yaml", "extends itself"),
        ("extends: defualt", 'Did you mean "default"'),
    ],
)
def test_a_wrong_config_gets_one_clear_message(write, text, message):
    with pytest.raises(ConfigError, match=message):
        load_config(write(text))


def test_an_unknown_component_is_placed_and_a_name_suggested():
    with pytest.raises(
        ConfigError, match=r'"trelstm" at encoder.layers\[1\]. Did you mean "treelstm"'
    ):
        build(layers, Component(name="trelstm"), where="encoder.layers[1]")


@pytest.mark.parametrize(
    ("options", "message"),
    [({"pase": 1}, 'Did you mean "pace"'), ({"pace": "x"}, "clusterer.pace")],
)
def test_the_options_of_a_component_are_checked(options, message):
    with pytest.raises(ConfigError, match=message):
        build(clusterers, Component(name="contraction", **options), where="clusterer")
