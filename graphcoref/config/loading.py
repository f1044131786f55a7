"""Reads a config from YAML, with inheritance and overrides."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ValidationError

from graphcoref.config.problems import complaint, place
from graphcoref.config.schema import Article, Config
from graphcoref.errors import ConfigError, suggest
from graphcoref.files import PACKAGE
from graphcoref.formats import decode_text

# A wheel has the configs inside the package; a checkout has them beside it.
CONFIGS = PACKAGE / "configs" if (PACKAGE / "configs").is_dir() else PACKAGE.parent / "configs"


def config_names() -> list[str]:
    """The names of the configs that come with the package."""
    paths = CONFIGS.rglob("*.yaml")
    return sorted(path.relative_to(CONFIGS).with_suffix("").as_posix() for path in paths)


def load_config(name: str | Path, overrides: Sequence[str] = ()) -> Config:
    """Reads a YAML file or a bundled config, then applies overrides like `encoder.width=32`."""
    return _checked(_overridden(_read(str(name), Path(), seen=()), overrides), source=str(name))


def with_overrides(config: Config, overrides: Sequence[str]) -> Config:
    """The config with changes like `encoder.width=32`."""
    return _checked(_overridden(config.model_dump(), overrides), source="--set")


def _overridden(settings: dict[str, Any], overrides: Sequence[str]) -> dict[str, Any]:
    for override in overrides:
        key, equals, value = override.partition("=")
        if not equals:
            raise ConfigError(f'--set {override}: write it as KEY=VALUE, like "encoder.width=32".')
        change = _parse(value, f"--set {override}")
        for part in reversed(key.split(".")):
            change = {part: change}
        settings = _merge_keys(settings, change)
    return settings


def _checked(settings: Any, *, source: str) -> Config:
    try:
        return Config.model_validate(settings)
    except ValidationError as error:
        problem = error.errors()[0]
        path = problem["loc"]
        where = place(path)
        if problem["type"] == "extra_forbidden":
            cause = f'unknown key "{where}". {suggest(str(path[-1]), _keys_under(path[:-1]))}'
        elif problem["input"] is None:
            cause = f'"{where}" has no value. Give it one, or remove the key.'
        else:
            cause = f"{where or 'the config'}: {complaint(problem)}."
        raise ConfigError(f"{source}: {cause}") from None


def _read(name: str, folder: Path, *, seen: tuple[Path, ...]) -> dict[str, Any]:
    path = folder / name if (folder / name).is_file() else CONFIGS / f"{name}.yaml"
    if not path.is_file():
        raise ConfigError(f"{name}: no such file or config. {suggest(name, config_names())}")
    if path.resolve() in seen:
        raise ConfigError(f'{path}: it extends itself. Remove one "extends".')
    settings = _parse(decode_text(path.read_bytes(), str(path)), str(path))
    if not isinstance(settings, dict):
        raise ConfigError(f'{path}: expected lines of "key: value", as in configs/default.yaml.')
    settings.setdefault("name", path.stem)
    if (parent := settings.pop("extends", None)) is None:
        return settings
    return _merge_keys(_read(str(parent), path.parent, seen=(*seen, path.resolve())), settings)


def _parse(text: str, source: str) -> Any:
    try:
        return yaml.safe_load(text.replace("\u00a0", " "))  # text pasted from a page has these
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{source}, line {mark.line + 1}" if mark else source
        cause = getattr(error, "problem", None) or "unreadable"
        remedy = "Indent with spaces, not tabs" if "\\t" in cause else "Mend it there"
        raise ConfigError(f"{place}: not valid YAML ({cause}). {remedy}.") from None


def _merge(base: Any, change: Any) -> Any:
    if isinstance(base, str) and isinstance(change, Mapping):
        base = {"name": base}
    if not isinstance(base, Mapping) or not isinstance(change, Mapping):
        return change
    # Another component does not take the options of the one that it replaces.
    if change.get("name", base.get("name")) != base.get("name"):
        return change
    return _merge_keys(base, change)


def _merge_keys(base: Mapping[str, Any], change: Mapping[str, Any]) -> dict[str, Any]:
    return {**base, **{key: _merge(base.get(key), value) for key, value in change.items()}}


def _keys_under(path: Sequence[int | str]) -> list[str]:
    section: BaseModel = Config(article=Article())
    for part in path:
        section = getattr(section, str(part))
    return list(type(section).model_fields)
