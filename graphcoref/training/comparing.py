"""Trains several configs over several seeds, for one table of their dev scores."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from graphcoref.config import Config
from graphcoref.config.resolving import with_all_options
from graphcoref.errors import ConfigError, ModelError
from graphcoref.model.manifest import Manifest
from graphcoref.model.storage import read_manifest
from graphcoref.progress import note
from graphcoref.training.cache import Latest
from graphcoref.training.run import train
from graphcoref.training.splits import Splits, load_splits


def compare(
    configs: Sequence[Config], corpus: str | Path | None, folder: Path, *, seeds: int
) -> list[list[Manifest]]:
    """Each config's models, saved as `folder/NAME/seed-N`. Finished ones are not trained again.

    Stages that two configs have in common are trained once.
    """
    names = [config.name for config in configs]
    if repeated := {name for name in names if names.count(name) > 1}:
        raise ConfigError(f'two configs are called "{repeated.pop()}". Give each its own name.')
    loaded: dict[object, Splits] = {}
    latest = Latest()

    def model(config: Config, seed: int) -> Manifest:
        settings, target = config.training, folder / config.name / f"seed-{seed}"
        data = settings.model_dump_json(exclude={"detector", "scorer", "policy"})
        splits = loaded[data] = loaded.get(data) or load_splits(corpus, settings)
        with suppress(ModelError):
            manifest = read_manifest(target)
            if (manifest.config, manifest.corpus) == (with_all_options(config), splits.fingerprint):
                return manifest
        note(f"{config.name}, seed {seed}")
        shared = folder / "checkpoints"
        return train(
            config, splits, target, seed=seed, checkpoints=shared, latest=latest
        ).resolver.manifest

    by_seed = [[model(config, seed) for config in configs] for seed in range(seeds)]
    return [list(models) for models in zip(*by_seed, strict=True)]
