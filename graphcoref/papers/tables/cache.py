"""The corpus, the trained models and the finished measurements that all tables share."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import graphcoref
from graphcoref.collection.resolver import Resolver
from graphcoref.config import Config, load_config, with_overrides
from graphcoref.data import LabelledDocument
from graphcoref.evaluation import get_protocol, validated_only
from graphcoref.evaluation.task import Task, make_task
from graphcoref.files import write_text
from graphcoref.model.storage import MANIFEST, load_model
from graphcoref.papers.features.vector_files import load_vectors
from graphcoref.parsers import Parser, load_parser
from graphcoref.progress import note
from graphcoref.training.cache import CachingParser, Latest, digest
from graphcoref.training.run import train
from graphcoref.training.splits import Splits, fingerprint

SEEDS = (0, 1, 2)
QUICK_EPOCHS, QUICK_MEMBERS = 1, 2


class ExperimentCache:
    """Does each piece of work once, and keeps it in `folder` under all that it depends on.

    `vectors` maps the names of vector files in the configs to the files to use instead.
    """

    def __init__(
        self,
        corpus: Sequence[LabelledDocument],
        folder: Path,
        *,
        quick: bool = False,
        vectors: Mapping[str, str] | None = None,
        yang2015: str | Path | None = None,
    ) -> None:
        self.corpus = corpus
        self.folder, self.quick, self.yang2015 = folder, quick, yang2015
        self.vectors = vectors or {}
        self.seeds = SEEDS[:1] if quick else SEEDS
        self._tasks: dict[str, Task] = {}
        self._latest = Latest()

    @cached_property
    def parser(self) -> Parser:
        """The bundled parser, which parses each document once ever."""
        return CachingParser(load_parser())

    @cached_property
    def _fingerprint(self) -> str:
        validated = [item.validated and sorted(item.validated) for item in self.corpus]
        parser = self.parser.fingerprint
        return digest(graphcoref.__version__, fingerprint(self.corpus), validated, parser)

    def split(self, protocol: str, name: str) -> list[LabelledDocument]:
        """A split's documents with the labels of their validated sentences."""
        return list(map(validated_only, get_protocol(protocol).split(self.corpus, name)))

    def task(self, protocol: str) -> Task:
        """A protocol's test."""
        if protocol not in self._tasks:
            rules = get_protocol(protocol)
            self._tasks[protocol] = make_task(self.corpus, rules, "test", yang2015=self.yang2015)
        return self._tasks[protocol]

    def config(self, name: str, *overrides: str) -> Config:
        """One of configs/papers, with this run's vector files, and cut short if it is quick."""
        config = load_config(f"papers/{name}", overrides)
        features = [feature.model_dump() for feature in config.encoder.features]
        for feature in features:
            if feature.get("vectors") in self.vectors:
                feature["vectors"] = self.vectors[feature["vectors"]]
        changes = [f"encoder.features={json.dumps(features, ensure_ascii=False)}"]
        if self.quick:
            changes.append(f"training.scorer.epochs={QUICK_EPOCHS}")
        if self.quick and getattr(config.scorer, "members", 1) > QUICK_MEMBERS:
            changes.append(f"scorer.members={QUICK_MEMBERS}")
        return with_overrides(config, changes)

    def model(self, config: Config, seed: int = 0) -> Resolver:
        """The model that `graphcoref train` would make."""
        folder = self.folder / "models" / f"{config.name}-{seed}-{self._key(config)[:8]}"
        if (folder / MANIFEST).is_file():
            return Resolver(*load_model(folder), self.parser)
        note(f"Training papers/{config.name}, seed {seed}")
        train_part, dev = (self.split(config.training.protocol, name) for name in ("train", "dev"))
        splits, checkpoints = Splits(train_part, dev, []), self.checkpoints(config)
        trained = train(
            config, splits, folder, seed=seed, checkpoints=checkpoints, latest=self._latest
        ).resolver
        return Resolver(trained.model, trained.manifest, self.parser)

    def checkpoints(self, config: Config) -> Path:
        """The folder where all models with the same inputs share their stages."""
        return self.folder / "checkpoints" / self._inputs(config)

    def remember(self, what: object, config: Config, measure: Callable[[], Any]) -> Any:
        """What `measure` returns, which is plain JSON; it is called only if that is not on disk."""
        path = self.folder / "measurements" / f"{digest(what, self._key(config))}.json"
        try:
            return json.loads(path.read_bytes())
        except (OSError, ValueError):
            text = json.dumps(measure())
        write_text(path, text)
        return json.loads(text)

    def _key(self, config: Config) -> str:
        return digest(self._inputs(config), config.model_dump())

    def _inputs(self, config: Config) -> str:
        names = (getattr(feature, "vectors", None) for feature in config.encoder.features)
        return digest(self._fingerprint, [load_vectors(name).fingerprint for name in names if name])
