"""A whole training run, stage by stage."""

import json
import shutil
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from statistics import fmean

import torch

from graphcoref import registry
from graphcoref.collection.resolver import Resolver
from graphcoref.config import Config
from graphcoref.data import LabelledDocument
from graphcoref.data.labels import text_digest
from graphcoref.errors import ConfigError
from graphcoref.evaluation import get_protocol
from graphcoref.evaluation.groups import group_by
from graphcoref.evaluation.metrics.bootstrap import whole_score
from graphcoref.evaluation.run import evaluate_task
from graphcoref.evaluation.task import task_of
from graphcoref.files import write_text
from graphcoref.graphs.cluster.policies import LearnedPolicy
from graphcoref.graphs.dependency.features.pretrained import Runtime
from graphcoref.graphs.dependency.features.tuned import TunedLayers
from graphcoref.model.manifest import Manifest
from graphcoref.model.model import Model
from graphcoref.model.storage import save_model
from graphcoref.parsers import Parser, load_parser
from graphcoref.training.cache import CachingParser, Latest
from graphcoref.training.detection import reading_batches, train_reading
from graphcoref.training.episodes import (
    Episode,
    dev_episodes,
    handfuls,
    topic_episodes,
    training_episodes,
)
from graphcoref.training.examples import (
    Example,
    for_linking,
    make_dataset,
    make_examples,
    reading_examples,
)
from graphcoref.training.frames import frame_examples, train_frames
from graphcoref.training.loop import Trainer
from graphcoref.training.measures import reading_scores
from graphcoref.training.merging import train_policy
from graphcoref.training.openings import openings
from graphcoref.training.scoring import Scored, train_and_score_unseen
from graphcoref.training.splits import Splits, fingerprint, named_topics
from graphcoref.training.tuning import Tallies, dev_tallies, train_calibrator, tune_thresholds

ON_CPU = Runtime("onnx")  # as `graphcoref.load` runs a model


@dataclass(frozen=True)
class Trained:
    """A trained model. Its dev scores are in `resolver.manifest`."""

    resolver: Resolver
    scores_before: dict[str, float]  # those of the model that it started from, if any
    history: dict[str, list[float]]  # by epoch: losses as "STAGE", scores as "STAGE: dev NAME"
    tallies: Tallies  # of its chains in every dev corpus


def train(
    config: Config,
    splits: Splits,
    folder: str | Path,
    *,
    seed: int = 0,
    start: Resolver | None = None,
    checkpoints: Path | None = None,
    latest: Latest | None = None,
    curves: bool = False,
    device: str = "cpu",
) -> Trained:
    """Trains a model and saves it in `folder`. Run again after a stop, it carries on.

    `start` is a model to fine-tune. Runs that share a `checkpoints` folder share every stage
    that they have in common; by default, checkpoints lie in `folder` until the run ends.
    Runs that share `latest` also share their graphs, if they follow one another.
    With `curves`, dev is scored after each epoch. The frozen transformer runs on `device`.
    """
    registry.import_package("papers.recipes")  # how the papers' components are trained
    torch.manual_seed(seed)
    model, parser = Model(config).eval(), CachingParser(load_parser(config.parser))
    own_checkpoints = Path(folder) / "checkpoints"
    dev = fingerprint([*splits.dev, *splits.extra_dev])
    trainer = Trainer(checkpoints or own_checkpoints, seed, curves=curves, dev=dev)
    with runtime_for(device).active():
        data = Data.of(model, parser, splits)
        read = _train_reading(model, data, start, trainer.with_cache_key(parser.fingerprint))
        inherited = trainer.with_cache_key(start and start.manifest.checksum)
        _train_frames(model, parser, splits, inherited)
        read = read.with_cache_key(config.frames, len(splits.frames))
        tallies = _train_linking(model, data, read, latest or Latest())

    manifest = _manifest(config, splits, seed, start.manifest if start else Manifest(config=config))
    resolver = Resolver(model, manifest, parser, runtime=ON_CPU, folder=Path(folder).resolve())
    manifest.dev_scores = _dev_scores(resolver, splits.dev, config)
    resolver.manifest = save_model(model, manifest, folder)
    write_text(Path(folder) / "history.json", json.dumps(trainer.history) + "\n")
    shutil.rmtree(own_checkpoints, ignore_errors=True)
    before = _dev_scores(start, splits.dev, config) if start else {}
    return Trained(resolver, before, trainer.history, tallies)


def runtime_for(device: str) -> Runtime:
    """How training runs the transformer. A device that is not there is refused."""
    return replace(Runtime.choose(device=device, precision="float32"), engine="torch")


@dataclass(frozen=True)
class Data:
    """The examples that each stage learns from."""

    reading: list[Example]
    linking: list[Example]
    briefs: list[Example]  # more to link, each topic just as it is
    dev: list[Example]

    @staticmethod
    def of(model: Model, parser: Parser, splits: Splits) -> "Data":
        """Parses and encodes the splits."""
        labelled = reading_examples(model, parser, [*splits.train, *splits.extra])
        # After a first pass, a corpus of single documents has little left to teach.
        across = [example for example in labelled if example.labelled.cross_document]
        shares = model.config.training.shares
        read = [example for example in labelled if shares.get(example.labelled.corpus, 1)]
        return Data(
            reading=read + reading_examples(model, parser, splits.names),
            linking=for_linking(model, across if model.article and across else labelled),
            briefs=make_examples(model, parser, splits.briefs),
            dev=make_examples(model, parser, [*splits.dev, *splits.extra_dev]),
        )


def _train_reading(model: Model, data: Data, start: Resolver | None, trainer: Trainer) -> Trainer:
    """Trains the detector and the first pass, and returns a trainer for what builds on them."""
    config = model.config
    if start is None:
        _take_statistics(model, data.linking)
    else:
        _inherit(model, start)
    trainer = trainer.with_cache_key(
        _fingerprint(data.reading),
        # An encoder's folder or a vector file can change under the same name.
        [float(rows.sum(dtype=torch.double)) for each in data.reading for rows in each.prepared],
        start and start.manifest.checksum,
        (model.detection.features.settings, config.detector, config.training.detector),
        config.article
        and (
            config.article.model_dump(exclude={"features", "thresholds", "deferred"}),
            config.kinds,
        ),
        config.training.shares,
    ).following(config.training.detector)
    dev = [each for each in data.dev if config.training.shares.get(each.labelled.corpus, 1)]
    measure = partial(reading_scores, model, reading_batches(model, dev))
    train_reading(model, data.reading, trainer.watching(measure))
    return trainer.with_cache_key(config.article)


def _train_frames(model: Model, parser: Parser, splits: Splits, trainer: Trainer) -> None:
    """Trains roles and status, if the model has a network for them and there is data."""
    if model.frames is None or not splits.frames:
        return
    features, config = model.detection.features, model.config
    examples = frame_examples(splits.frames, parser, features.each[0], features.settings[0])
    train_frames(
        model.frames, examples, trainer.with_cache_key(config.frames), config.training.frames
    )


def _train_linking(model: Model, data: Data, trainer: Trainer, latest: Latest) -> Tallies:
    """Trains the scorer and the policy, then fits the thresholds and the confidence."""
    config, settings = model.config, model.config.training

    def collections() -> tuple[list[Episode], list[Episode]]:
        episodes = training_episodes(make_dataset(model, data.linking), config, seed=trainer.seed)
        if settings.openings:
            short = make_dataset(model, openings(data.linking, seed=trainer.seed))
            episodes += handfuls(short, config, size=settings.openings, seed=trainer.seed)
        if data.briefs:
            episodes += topic_episodes(make_dataset(model, data.briefs), config)
        return episodes, dev_episodes(make_dataset(model, data.dev), config)

    trainer = trainer.with_cache_key(
        _fingerprint(data.briefs),
        (config.retrieval, config.candidates, config.evidence, config.kinds),
        settings.model_dump(exclude={"policy"}),
    )
    key = (trainer.key, trainer.seed, config.scorer.name, _fingerprint(data.dev))
    episodes, dev_collections = latest.get(key, collections)
    trainer = trainer.with_cache_key(config.encoder, config.scorer).following(settings.scorer)
    learned = isinstance(model.policy, LearnedPolicy)
    unseen = train_and_score_unseen(
        model.pairs, episodes, settings, trainer, folds=learned, dev=dev_collections
    )
    dev = Scored.side_by_side([Scored.of(episode, model.pairs) for episode in dev_collections])

    trainer = trainer.with_cache_key(config.policy, config.clusterer, settings.policy)
    trainer = trainer.following(settings.policy)
    if isinstance(model.policy, LearnedPolicy):
        watching = trainer.watching(partial(_chain_scores, model, dev))
        train_policy(model.policy, model, unseen, watching)
    tune_thresholds(model.clusterer, model, dev)
    # The first pass has seen every training article, and is surer of them than it should be.
    honest = [dev] if model.article or not unseen else unseen
    train_calibrator(model, honest, trainer.with_cache_key(_fingerprint(data.dev)))
    return dev_tallies(model, dev, model.thresholds.numpy())


def _chain_scores(model: Model, dev: Scored) -> dict[str, float]:
    """CoNLL F1 by kind at the present thresholds, each dev corpus counting equally."""
    return {
        f"{kind} CoNLL F1": fmean(map(whole_score, corpora.values()))
        for kind, corpora in dev_tallies(model, dev, model.thresholds.numpy()).items()
    }


def _manifest(config: Config, splits: Splits, seed: int, earlier: Manifest) -> Manifest:
    """What the model learned from, with what the `earlier` one that it started from did."""
    trained_on, tuned_on = [*splits.train, *splits.extra], [*splits.dev, *splits.extra_dev]

    corpora = [item.corpus or "own" for item in trained_on]
    corpora += [item.corpus for item in splits.frames if item.corpus != "news"]

    def texts(use: str, corpus: Sequence[LabelledDocument]) -> str:
        digests = {text_digest(item.document.text) for item in corpus}
        return " ".join(sorted(digests | {*earlier.texts.get(use, "").split()}))

    return Manifest(
        config=config,
        seed=seed,
        corpus=splits.fingerprint,
        train_topics=tuple(sorted(named_topics(trained_on) | {*earlier.train_topics})),
        dev_topics=tuple(sorted(named_topics(tuned_on) | {*earlier.dev_topics})),
        test_topics=tuple(sorted(splits.test_topics)),
        corpora=Counter(earlier.corpora) + Counter(corpora),
        texts={"train": texts("train", trained_on), "dev": texts("dev", tuned_on)},
    )


def _dev_scores(
    resolver: Resolver, dev: Sequence[LabelledDocument], config: Config
) -> dict[str, float]:
    """CoNLL F1 by kind with gold mentions, just as `evaluate` would give it."""
    protocol = replace(get_protocol(config.training.protocol), mentions="gold", kinds=config.kinds)
    task = task_of(dev, replace(protocol, singletons=True, within_document=False), "dev")
    return {kind: scores.conll for kind, scores in evaluate_task(resolver, task).scores.items()}


def _fingerprint(examples: Sequence[Example]) -> str:
    return fingerprint([example.labelled for example in examples])


def _take_statistics(model: Model, examples: Sequence[Example]) -> None:
    topics = group_by(examples, lambda example: example.labelled.topic)
    model.terms.fit([[example.document.text for example in topic] for topic in topics])
    model.pairs.features.each[0].fit([example.prepared[0] for example in examples])
    for tuned in model.detection.tuned.values():
        assert isinstance(tuned, TunedLayers)
        tuned.start()


def _inherit(model: Model, start: Resolver) -> None:
    try:
        model.load_state_dict(start.model.state_dict())
    except RuntimeError as error:
        raise ConfigError(
            f"--from {start.manifest.name}: its weights do not fit this config's components. "
            "Leave the config out, or train without --from."
        ) from error
