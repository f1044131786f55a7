"""The model that an index was made with, and its copy in the index's folder."""

import sqlite3
import warnings
from pathlib import Path

import graphcoref
from graphcoref.collection.index import contents
from graphcoref.collection.index.database import get_setting, reading, set_setting, transaction
from graphcoref.collection.resolver import Resolver
from graphcoref.errors import GraphcorefWarning, ModelError
from graphcoref.files import WEIGHTS, model_names
from graphcoref.model.storage import MANIFEST, copy_model, read_manifest

MODEL = "model"  # the subfolder with the copy


def resolver_for(folder: Path, given: Resolver | None) -> Resolver:
    """The given resolver or the default one, unless the index needs its own copy of that."""
    if given is None:
        return graphcoref.load(model_for(folder, "default"))
    name = given.manifest.name
    if given.folder != (WEIGHTS / name).resolve() or (own := model_for(folder, name)) == name:
        return given
    kept = graphcoref.load(own)
    kept.parser, kept.runtime, kept.limits = given.parser, given.runtime, given.limits
    return kept


def model_for(folder: Path, name: str) -> str | Path:
    """The name, or the index's copy if an upgrade has replaced the shipped model of that name."""
    copy = folder / MODEL
    if name not in model_names() or not (copy / MANIFEST).is_file():
        return name
    with reading(folder) as database:
        if not contents.count(database):
            return name
    own = read_manifest(copy)
    if own.name != name or own.checksum == read_manifest(WEIGHTS / name).checksum:
        return name
    warnings.warn(
        f'{folder}: the index grows on its own copy of an earlier "{name}" model. To move '
        f"to the new one, run `graphcoref index export {folder} -o all.conllu`, then "
        "`graphcoref index add NEW all.conllu`.",
        GraphcorefWarning,
        stacklevel=3,
    )
    return copy


def claim(database: sqlite3.Connection, folder: Path, resolver: Resolver) -> None:
    """Makes the index this model's, unless it has documents that another one has read."""
    manifest = resolver.manifest
    ours = {"name": manifest.name, "checksum": manifest.checksum}
    if (theirs := get_setting(database, "model", None)) == ours:
        return
    copy = folder / MODEL
    if contents.count(database):
        remedy = f"--model {copy}" if copy.is_dir() else "that model as --model"
        raise ModelError(
            f'{folder}: the index was made with another model: "{theirs["name"]}" '
            f'({theirs["checksum"][:12]}), not "{manifest.name}" ({manifest.checksum[:12]}). '
            f"Pass {remedy}, or add all the articles to a new index."
        )
    # The index must be able to grow after the model is retrained, or replaced by an upgrade.
    if resolver.folder:
        copy_model(resolver.folder, copy, checksum=manifest.checksum)
    with transaction(database):
        contents.sweep(database)
        set_setting(database, "model", ours)
        set_setting(database, "dated", resolver.model.config.reads_dates)
