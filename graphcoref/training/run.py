"""A whole training run, stage by stage."""

import json
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch

from graphcoref import registry
from graphcoref.collection.resolver import Resolver
from graphcoref.config import Config
from graphcoref.errors import ConfigError
from graphcoref.evaluation.groups import group_by
from graphcoref.files import write_text
from graphcoref.graphs.cluster.policies import LearnedPolicy
from graphcoref.model.manifest import Manifest
from graphcoref.model.networks import Model
from graphcoref.model.storage import save_model
from graphcoref.parsers import load_parser
from graphcoref.training.cache import CachingParser, Latest
from graphcoref.training.detection import train_detector
from graphcoref.training.episodes import Episode, dev_episodes, topic_episodes, training_episodes
from graphcoref.training.examples import Example, make_dataset, make_examples
from graphcoref.training.loop import Trainer
from graphcoref.training.merging import train_policy
from graphcoref.training.scoring import Scored, train_and_score_unseen
from graphcoref.training.splits import Splits, fingerprint, named_topics
from graphcoref.training.tuning import dev_scores, train_calibrator, tune_thresholds


@dataclass(frozen=True)
class Trained:
    """A trained model. Its dev scores are in `resolver.manifest`."""

    resolver: Resolver
    scores_before: dict[str, float]  # those of the model that it started from, if any
    history: dict[str, list[float]]  # each stage's loss by epoch


def train(
    config: Config,
    splits: Splits,
    folder: str | Path,
    *,
    seed: int = 0,
    start: Resolver | None = None,
    checkpoints: Path | None = None,
    latest: Latest | None = None,
) -> Trained:
    """Trains a model and saves it in `folder`. Run again after a stop, it carries on.

    `start` is a model to fine-tune. Runs that share a `checkpoints` folder share every stage
    that they have in common; by default, checkpoints lie in `folder` until the run ends.
    Runs that share `latest` also share their graphs, if they follow one another.
    """
    registry.import_package("papers.recipes")  # how the papers' components are trained
    torch.manual_seed(seed)
    model, parser = Model(config).eval(), CachingParser(load_parser(config.parser))
    parts = (splits.train, splits.extra, splits.names, splits.briefs, splits.dev)
    examples, extra, names, briefs, dev = (make_examples(model, parser, part) for part in parts)
    own_checkpoints, settings = Path(folder) / "checkpoints", config.training
    trainer = Trainer(checkpoints or own_checkpoints, seed).with_cache_key(
        fingerprint(splits.train),
        config.encoder.features,
        # An encoder's folder or a vector file can change under the same name.
        [float(rows.sum(dtype=torch.double)) for example in examples for rows in example.prepared],
        parser.fingerprint,
        start and start.manifest.checksum,
    )

    before = {}
    if start is None:
        _take_statistics(model, examples + extra)
    else:
        _inherit(model, start)
        scored = _score(model, dev_episodes(make_dataset(model, dev), config))
        before = dev_scores(model, scored, model.thresholds.numpy())

    trainer = trainer.with_cache_key(config.detector, settings.detector, fingerprint(splits.extra))
    trainer = trainer.with_cache_key(fingerprint(splits.names))
    train_detector(model, examples + extra + names, trainer)

    def learning() -> list[Episode]:
        episodes = training_episodes(make_dataset(model, examples + extra), config, seed=seed)
        return episodes + (topic_episodes(make_dataset(model, briefs), config) if briefs else [])

    trainer = trainer.with_cache_key(fingerprint(splits.briefs))
    data = (config.candidates, config.kinds, settings.model_dump(exclude={"policy"}))
    episodes, dev_collections = (latest or Latest()).get(
        (trainer.key, seed, data, config.scorer.name, fingerprint(splits.dev)),
        lambda: (learning(), dev_episodes(make_dataset(model, dev), config)),
    )
    trainer = trainer.with_cache_key(config.encoder, config.candidates, config.scorer, config.kinds)
    trainer = trainer.with_cache_key(settings.model_dump(exclude={"policy"}))
    learned = isinstance(model.policy, LearnedPolicy)
    unseen = train_and_score_unseen(model.pairs, episodes, settings, trainer, folds=learned)

    trainer = trainer.with_cache_key(
        config.policy, config.clusterer, settings.policy, config.thresholds
    )
    if isinstance(model.policy, LearnedPolicy):
        train_policy(model.policy, model, unseen, trainer)
    scored = _score(model, dev_collections)
    tune_thresholds(model.clusterer, model, scored)
    train_calibrator(model, unseen or [scored], trainer.with_cache_key(fingerprint(splits.dev)))

    earlier = start.manifest if start else Manifest(config=config)
    trained_on = named_topics(splits.train + splits.extra) | {*earlier.train_topics}
    manifest = Manifest(
        config=config,
        seed=seed,
        corpus=splits.fingerprint,
        train_topics=tuple(sorted(trained_on)),
        dev_topics=tuple(sorted(named_topics(splits.dev) | {*earlier.dev_topics})),
        dev_scores=dev_scores(model, scored, model.thresholds.numpy()),
    )
    manifest = save_model(model, manifest, folder)
    write_text(Path(folder) / "history.json", json.dumps(trainer.history) + "\n")
    shutil.rmtree(own_checkpoints, ignore_errors=True)
    resolver = Resolver(model, manifest, parser, folder=Path(folder).resolve())
    return Trained(resolver, before, trainer.history)


def _take_statistics(model: Model, examples: Sequence[Example]) -> None:
    topics = group_by(examples, lambda example: example.labelled.topic)
    model.terms.fit([[example.document.text for example in topic] for topic in topics])
    model.pairs.features.each[0].fit([example.prepared[0] for example in examples])


def _inherit(model: Model, start: Resolver) -> None:
    try:
        model.load_state_dict(start.model.state_dict())
    except RuntimeError as error:
        raise ConfigError(
            f"--from {start.manifest.name}: its weights do not fit this config's components. "
            "Leave the config out, or train without --from."
        ) from error


def _score(model: Model, episodes: Sequence[Episode]) -> Scored:
    return Scored.side_by_side([Scored.of(episode, model.pairs) for episode in episodes])
