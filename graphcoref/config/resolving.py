"""Spells out every option of a config, so that a stored model outlasts a change of defaults."""

from contextlib import suppress
from typing import Any

from pydantic_core import PydanticSerializationError, to_jsonable_python

from graphcoref import registry
from graphcoref.config.building import parameters_of
from graphcoref.config.schema import Component, Config

# The keys that hold a component or a list of them, with their registry and what `build` offers.
HOLDERS = {
    "features": (registry.features, ()),
    "layers": (registry.layers, ("width", "relations")),
    "detector": (registry.detectors, ("input_width",)),
    "retrieval": (registry.retrieval, ("settings",)),
    "evidence": (registry.evidence, ()),
    "scorer": (registry.scorers, ("input_width", "width", "evidence_width")),
    "policy": (registry.policies, ()),
    "clusterer": (registry.clusterers, ()),
}
STACKS = ("encoder", "frames", "article")  # the sections that hold components too


def with_all_options(config: Config) -> Config:
    """The same config, with each option that it leaves out at its present default."""
    settings = config.model_dump(mode="json")
    for section in filter(None, (settings, *(settings[key] for key in STACKS))):
        section |= {key: _filled(key, section[key]) for key in section.keys() & HOLDERS.keys()}
    return Config.model_validate(settings)


def _filled(key: str, value: Any) -> Any:
    if isinstance(value, list):
        return [_filled(key, item) for item in value]
    given, (known, offered) = Component.model_validate(value).model_dump(), HOLDERS[key]
    options = {"name": given["name"]}
    factory = known.get(given["name"])
    for name, parameter in parameters_of(factory).items():
        if parameter.default is not parameter.empty and name not in offered:
            with suppress(PydanticSerializationError):  # a plugin's default may be any object
                options[name] = to_jsonable_python(parameter.default)
    options |= given
    if key in ("detector", "policy") and "layers" in options and registry.is_built_in(factory):
        options["layers"] = _filled("layers", options["layers"])
    return options
