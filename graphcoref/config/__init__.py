"""A model's recipe: which components it has, and how they are trained."""

from graphcoref.config.building import build
from graphcoref.config.loading import config_names, load_config, with_overrides
from graphcoref.config.schema import Component, Config, Stack

__all__ = [
    "Component",
    "Config",
    "Stack",
    "build",
    "config_names",
    "load_config",
    "with_overrides",
]
