"""Models on disk: a manifest and safetensors weights. Loading one never runs code from it."""

import hashlib
import json
import shutil
from itertools import zip_longest
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from pydantic import ValidationError
from torch import Tensor

from graphcoref import registry
from graphcoref.config import Component, Config
from graphcoref.config.resolving import with_all_options
from graphcoref.data import Document, Parse
from graphcoref.errors import ConfigError, ModelError, suggest
from graphcoref.files import WEIGHTS, model_names, replacing, write_text
from graphcoref.model import hub
from graphcoref.model.manifest import FORMAT_VERSION, Manifest, upgraded
from graphcoref.model.model import Model

MANIFEST, TENSORS = "manifest.json", "weights.safetensors"

# The features' output for this sentence is stored, and checked at load.
PROBE = Document(
    id="probe",
    text="Acme bought Zenith",
    sentences=(((0, 4), (5, 11), (12, 18)),),
    parse=Parse(
        ("Acme", "buy", "Zenith"), ("PROPN", "VERB", "PROPN"), (1, -1, 1), ("nsubj", "root", "obj")
    ),
)


def save_model(model: Model, manifest: Manifest, folder: str | Path) -> Manifest:
    """Writes the model's two files into a folder."""
    tensors = {name: tensor.clone().contiguous() for name, tensor in model.state_dict().items()}
    weights = safetensors.torch.save(tensors | _probe(model))
    config = with_all_options(manifest.config)
    changes = {
        "config": config,
        "inputs": model.input_names(),
        "plugins": _plugins(model),
        "checksum": _checksum(config.model_dump(mode="json"), weights),
    }
    manifest = manifest.model_copy(update=changes)
    with replacing(Path(folder) / TENSORS) as scratch:
        scratch.write_bytes(weights)
        write_text(Path(folder) / MANIFEST, manifest.model_dump_json(indent=2) + "\n")
    return manifest


def load_model(name: str | Path, *, encoder: str | None = None) -> tuple[Model, Manifest]:
    """What `find_model` finds. `encoder` is another place to find the model's transformer."""
    folder = find_model(name)
    manifest, tensors = _read(folder)
    _require_plugins(folder, manifest)
    try:
        model = Model(_with_encoder(manifest.config, encoder))
    except ConfigError as error:
        raise ModelError(f"{folder}: {error}") from error
    _require_inputs(folder, manifest, model)
    settings = [each for features in model.features for each in features.settings]
    for feature, (key, actual) in zip(settings, _probe(model).items(), strict=True):
        expected = tensors.pop(key, torch.empty(0))
        if (
            actual.shape != expected.shape
            or not (actual - expected).norm() <= 0.05 * expected.norm()
        ):
            raise ModelError(
                f'{folder}: the feature "{feature.name}" no longer gives the vectors that the '
                "model was trained on. Use the same encoder, and the versions in constraints.txt."
            )
    try:
        model.load_state_dict(tensors)
    except RuntimeError as error:
        raise ModelError(
            f"{folder}: the weights do not fit the components in {MANIFEST}. "
            "Restore the plugins that it was trained with, or train it again."
        ) from error
    return model.eval(), manifest


def find_model(name: str | Path) -> Path:
    """The folder of a shipped model, or the given one, or else that of OWNER/NAME@REVISION."""
    if isinstance(name, str) and name in model_names():
        return WEIGHTS / name
    if Path(name).is_dir():
        return Path(name)
    repository, revision = hub.repository_in(name) or (None, None)
    if repository and revision:
        return hub.fetch(repository, revision, (MANIFEST, TENSORS))
    remedy = suggest(str(name), model_names())
    if repository:
        remedy += f" For a Hugging Face repository, pin a revision: {repository}@COMMIT."
    raise ModelError(f"{name}: no such model or folder. {remedy}")


def copy_model(source: Path, target: Path, *, checksum: str) -> None:
    """Copies a model's two files, provided that they are still those with this checksum."""
    if read_manifest(source).checksum != checksum:
        raise ModelError(f"{source}: the model has changed since it was loaded. Load it again.")
    for name in (TENSORS, MANIFEST):
        with replacing(target / name) as scratch:
            shutil.copyfile(source / name, scratch)


def read_manifest(folder: Path) -> Manifest:
    """A model's manifest, once its files have proved whole."""
    return _read(folder)[0]


def _read(folder: Path) -> tuple[Manifest, dict[str, Tensor]]:
    remedy = "Copy the model's folder again, or train it again."
    try:
        stored = json.loads((folder / MANIFEST).read_bytes())
        if stored["version"] > FORMAT_VERSION:
            raise ModelError(f"{folder}: a later graphcoref made this model. Upgrade graphcoref.")
        manifest, weights = upgraded(stored), (folder / TENSORS).read_bytes()
    except OSError as error:
        raise ModelError(f"{error.filename}: {error.strerror}. {remedy}") from None
    except (ValueError, KeyError, TypeError, RecursionError, ValidationError):
        raise ModelError(f"{folder / MANIFEST}: this is no whole manifest. {remedy}") from None
    if _checksum(stored["config"], weights) != manifest.checksum:
        raise ModelError(f"{folder}: the weights or the config were cut short or changed. {remedy}")
    return manifest, safetensors.torch.load(weights)


def _checksum(config: Any, weights: bytes) -> str:
    return hashlib.sha256(json.dumps(config, sort_keys=True).encode() + weights).hexdigest()


def _probe(model: Model) -> dict[str, Tensor]:
    return {f"probe.{index}": rows.float() for index, rows in enumerate(model.prepare([PROBE]))}


def _with_encoder(config: Config, encoder: str | None) -> Config:
    if encoder is None:
        return config
    features = tuple(
        Component(**{**feature.model_dump(), "model": str(encoder)})
        if feature.name == "transformer"
        else feature
        for feature in config.encoder.features
    )
    return config.model_copy(
        update={"encoder": config.encoder.model_copy(update={"features": features})}
    )


def _plugins(model: Model) -> dict[str, str]:
    """For each registered component from outside the package, like "layer mean", its module."""
    used = {type(part) for part in model.modules()}
    return {
        f"{known.noun} {name}": factory.__module__
        for known in registry.COMPONENTS
        for name, factory in known.loaded().items()
        if factory in used and not registry.is_built_in(factory)
    }


def _require_inputs(folder: Path, manifest: Manifest, model: Model) -> None:
    for network, stored in manifest.inputs.items():
        for then, now in zip_longest(stored, model.input_names().get(network, [])):
            if then != now:
                raise ModelError(
                    f'{folder}: its {network} was trained on the column "{then}" where there '
                    f'now is "{now}". Restore the plugins that it was trained with, or train again.'
                )


def _require_plugins(folder: Path, manifest: Manifest) -> None:
    present = {f"{known.noun} {name}" for known in registry.COMPONENTS for name in known.names()}
    for component in sorted(manifest.plugins.keys() - present):
        noun, _, name = component.partition(" ")
        raise ModelError(
            f'{folder}: the model needs the {noun} "{name}" from the plugin '
            f'"{manifest.plugins[component]}". Pass its file as --plugin, import it, or install it.'
        )
