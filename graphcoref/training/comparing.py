"""Trains several configs over seeds and folds, and says how surely their dev scores differ."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from graphcoref.config import Config
from graphcoref.config.resolving import with_all_options
from graphcoref.errors import ConfigError, ModelError
from graphcoref.evaluation.metrics.bootstrap import resampled, whole_score
from graphcoref.files import write_text
from graphcoref.model.manifest import Manifest
from graphcoref.model.storage import read_manifest
from graphcoref.progress import note
from graphcoref.training.cache import Latest
from graphcoref.training.run import train
from graphcoref.training.splits import Splits, load_splits, named_topics

TALLIES = "tallies.json"


class Difference(NamedTuple):
    """A config's CoNLL F1 for one kind in one dev corpus, against the first config's."""

    config: str
    corpus: str
    kind: str
    score: float
    gain: float
    interval: tuple[float, float]  # 95%, from a paired bootstrap over stories


def compare(
    configs: Sequence[Config],
    corpus: str | Path | None,
    folder: Path,
    *,
    seeds: int,
    folds: int = 0,
    device: str = "cpu",
) -> list[list[Manifest]]:
    """Each config's models, saved as `folder/NAME/seed-N`. Finished ones are not trained again.

    With `folds`, each share of the train and dev topics is dev in turn, as `seed-N-fold-K`.
    Stages that two configs have in common are trained once.
    """
    names = [config.name for config in configs]
    if repeated := {name for name in names if names.count(name) > 1}:
        raise ConfigError(f'two configs are called "{repeated.pop()}". Give each its own name.')
    loaded: dict[object, Splits] = {}
    shared = folder / "checkpoints"
    train_one = partial(train, checkpoints=shared, latest=Latest(), curves=True, device=device)

    def splits_of(config: Config) -> Splits:
        data = config.training.model_dump_json(exclude={"detector", "frames", "scorer", "policy"})
        loaded[data] = loaded.get(data) or load_splits(corpus, config.training)
        return loaded[data]

    def model(config: Config, run: str, seed: int, fold: int) -> Manifest:
        config = _fold(config, splits_of(config), fold, folds) if folds else config
        splits, target = splits_of(config), folder / config.name / run
        with suppress(ModelError):
            manifest = read_manifest(target)
            same = (manifest.config, manifest.corpus) == (
                with_all_options(config),
                splits.fingerprint,
            )
            if same and (target / TALLIES).is_file():
                return manifest
        note(f"{config.name}, {run}")
        trained = train_one(config, splits, target, seed=seed)
        write_text(target / TALLIES, json.dumps(trained.tallies, default=np.ndarray.tolist))
        return trained.resolver.manifest

    by_run = [[model(config, *run) for config in configs] for run in runs_of(seeds, folds)]
    return [list(models) for models in zip(*by_run, strict=True)]


def differences(
    names: Sequence[str], folder: Path, *, seeds: int, folds: int = 0
) -> Iterator[Difference]:
    """What `compare` left in the folder, with each config's runs pooled."""
    first, *_ = pooled = [_pooled(folder / name, seeds, folds) for name in names]
    for name, tallies in zip(names, pooled, strict=True):
        for (corpus, kind), own in sorted(tallies.items()):
            # Configs with other protocols have other dev stories, and cannot be paired.
            if (base := first.get((corpus, kind), {})).keys() == own.keys():
                score, other = whole_score(own), whole_score(base)
                low, high = np.percentile(np.subtract(*resampled([own, base])), [2.5, 97.5])
                yield Difference(name, corpus, kind, score, score - other, (low, high))


def runs_of(seeds: int, folds: int) -> Iterator[tuple[str, int, int]]:
    """The name, seed and fold of each run of a config."""
    for seed, fold in product(range(seeds), range(max(folds, 1))):
        yield f"seed-{seed}" + (f"-fold-{fold + 1}" if folds else ""), seed, fold


def _fold(config: Config, splits: Splits, fold: int, folds: int) -> Config:
    topics = sorted(named_topics([*splits.train, *splits.dev]))
    if len(topics) < folds:
        raise ConfigError(
            f"--folds {folds}: the corpus names {len(topics)} topics to train and tune on. Give "
            'its documents a "topic", or ask for fewer folds.'
        )
    dev = tuple(topics[fold::folds])
    changes = {"train": tuple(topic for topic in topics if topic not in dev), "dev": dev}
    named = config.training.splits.model_copy(update=changes)
    return config.model_copy(
        update={"training": config.training.model_copy(update={"splits": named})}
    )


def _pooled(folder: Path, seeds: int, folds: int) -> dict[tuple[str, str], dict[str, np.ndarray]]:
    """By corpus and kind, each story's tally, summed over the runs."""
    sums: dict[tuple[str, str], dict[str, np.ndarray]] = defaultdict(dict)
    for run, _, _ in runs_of(seeds, folds):
        for kind, corpora in json.loads((folder / run / TALLIES).read_bytes()).items():
            for corpus, stories in corpora.items():
                own = sums[corpus, kind]
                own |= {story: np.add(own.get(story, 0), each) for story, each in stories.items()}
    return sums
