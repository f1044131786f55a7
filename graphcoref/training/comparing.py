"""Trains several configs over several seeds, for one table of their dev scores."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from graphcoref.config import Config
from graphcoref.errors import ConfigError, ModelError
from graphcoref.pipeline.manifest import Manifest
from graphcoref.progress import note
from graphcoref.storage import read_manifest
from graphcoref.training.run import train
from graphcoref.training.splits import Splits, load_splits


def compare(
    configs: Sequence[Config], corpus: str | Path, folder: Path, *, seeds: int
) -> Iterator[list[Manifest]]:
    """Each config's models, saved as `folder/NAME/seed-N`. Finished ones are not trained again.

    Stages that two configs have in common are trained once.
    """
    names = [config.name for config in configs]
    if repeated := {name for name in names if names.count(name) > 1}:
        raise ConfigError(f'two configs are called "{repeated.pop()}". Give each its own name.')
    loaded: dict[object, Splits] = {}
    for config in configs:
        settings = config.training
        data = (settings.protocol, settings.extra, settings.extra_tokens, settings.unvalidated)
        if data not in loaded:
            loaded[data] = load_splits(corpus, settings)
        yield [_model(config, loaded[data], folder, seed) for seed in range(seeds)]


def _model(config: Config, splits: Splits, folder: Path, seed: int) -> Manifest:
    target = folder / config.name / f"seed-{seed}"
    try:
        manifest = read_manifest(target)
        if (manifest.config, manifest.corpus) == (config, splits.fingerprint):
            return manifest
    except ModelError:
        pass
    note(f"{config.name}, seed {seed}")
    trained = train(config, splits, target, seed=seed, checkpoints=folder / "checkpoints")
    return trained.resolver.manifest
