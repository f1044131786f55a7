"""The one optimisation loop, with a checkpoint after each epoch."""

import copy
import pickle
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from math import floor
from pathlib import Path
from statistics import fmean
from typing import Any, TypeVar

import torch
from torch import Tensor, nn

from graphcoref.config.schema import Schedule
from graphcoref.errors import ConfigError
from graphcoref.files import replacing
from graphcoref.progress import note, track
from graphcoref.training.cache import digest

Batch = TypeVar("Batch")
Measure = Callable[[], dict[str, float]]  # a network's scores on dev as it is now; higher is better


@dataclass
class Course:
    """What the epochs of a stage have given so far."""

    losses: list[float] = field(default_factory=list)
    dev: str = ""  # a digest of the documents behind the scores
    scores: list[dict[str, float]] = field(default_factory=list)
    best: dict[str, Any] = field(default_factory=dict)  # the best epoch's weights, if it may stop

    @property
    def since_best(self) -> int:
        """How many epochs have followed the first one with the highest mean score."""
        means = [fmean(scores.values()) for scores in self.scores]
        return len(means) - 1 - means.index(max(means)) if means else 0

    def is_over(self, schedule: Schedule) -> bool:
        """Whether the epochs or the patience have run out."""
        stalled = schedule.patience is not None and self.since_best >= schedule.patience
        return stalled or len(self.losses) >= schedule.epochs

    def rows(self, stage: str) -> dict[str, list[float]]:
        """The stage's part of a history. A score is left out unless every epoch has it."""
        names = self.scores[0] if 0 < len(self.scores) == len(self.losses) else ()
        curves = {f"{stage}: dev {name}": [each[name] for each in self.scores] for name in names}
        return {stage: self.losses, **curves}


@dataclass(frozen=True)
class Trainer:
    """Fits networks. A checkpoint is named by all that went into it, so none is ever stale."""

    checkpoints: Path
    seed: int
    key: str = ""
    history: dict[str, list[float]] = field(default_factory=dict)  # see `Course.rows`
    curves: bool = False  # whether to score dev even where no stage stops by it
    dev: str = ""  # a digest of the dev documents
    measure: Measure | None = None

    def with_cache_key(self, *inputs: object) -> "Trainer":
        """A trainer for stages that also depend on these inputs."""
        return replace(self, key=digest(self.key, inputs))

    def following(self, schedule: Schedule) -> "Trainer":
        """A trainer for a stage and all after it, which depend on dev if that one stops by it."""
        return self.with_cache_key(self.dev) if schedule.patience else self

    def watching(self, measure: Measure | None) -> "Trainer":
        """A trainer that can score its network on dev after each epoch."""
        return replace(self, measure=measure)

    def fit(
        self,
        stage: str,
        network: nn.Module,
        schedule: Schedule,
        batches: Callable[[], Sequence[Batch]],
        loss: Callable[[Batch], Tensor],
        *,
        share: Callable[[Batch], float] = lambda _: 1,
    ) -> None:
        """Trains `network`, or carries on where it stopped. A finished stage makes no batches.

        Each batch takes part in a `share` of the epochs.
        """
        parameters = [parameter for parameter in network.parameters() if parameter.requires_grad]
        if not parameters:
            return
        optimizer = _optimizer(parameters, schedule)
        path = self.checkpoints / digest(self.key, self.seed, stage, schedule)
        course = _restore(path, network, optimizer)
        if course.dev != self.dev:
            course = Course(course.losses, self.dev)
        made = [] if course.is_over(schedule) else batches()
        while not course.is_over(schedule):
            epoch = len(course.losses)
            network.train()
            # Seeded by epoch, so that a resumed run ends where an unbroken one does.
            chance = random.Random(f"{self.seed} {stage} {epoch}")
            torch.manual_seed(chance.getrandbits(32))
            total = 0.0
            due = [b for at, b in enumerate(made) if _is_due(at + epoch, share(b))]
            for step, batch in enumerate(track(chance.sample(due, len(due)), stage)):
                done = (epoch + step / len(due)) / schedule.epochs
                for group in optimizer.param_groups:
                    group["lr"] = schedule.learning_rate * min(1, 2 * (1 - done))
                optimizer.zero_grad()
                (value := loss(batch)).backward()
                nn.utils.clip_grad_norm_(parameters, 1.0)
                optimizer.step()
                total += value.item()
            course.losses.append(total / max(len(due), 1))
            scores = self._score(stage, network, schedule, course)
            note(
                f"{stage}: epoch {epoch + 1} of {schedule.epochs}, loss {course.losses[-1]:.4f}"
                + "".join(f", dev {name} {100 * score:.1f}" for name, score in scores.items())
            )
            with replacing(path) as scratch:
                state = [network.state_dict(), optimizer.state_dict(), *vars(course).values()]
                torch.save(state, scratch)
        if course.best:
            network.load_state_dict(course.best)
            note(f"{stage}: epoch {len(course.losses) - course.since_best} is kept")
        network.eval()
        self.history.update(course.rows(stage))

    @torch.no_grad()
    def _score(
        self, stage: str, network: nn.Module, schedule: Schedule, course: Course
    ) -> dict[str, float]:
        network.eval()
        scores = self.measure() if self.measure and (self.curves or schedule.patience) else {}
        if schedule.patience and not scores:
            raise ConfigError(
                f'the stage "{stage}" has nothing on dev to stop by. Remove its "patience", or '
                "give dev documents with chains of several mentions."
            )
        course.scores += [scores] if scores else []
        if schedule.patience and not course.since_best:
            course.best = copy.deepcopy(network.state_dict())
        return scores


def _is_due(turn: int, share: float) -> bool:
    """Whether the shares so far add up to another whole one."""
    return floor(turn * share) > floor((turn - 1) * share)


def _optimizer(parameters: list[nn.Parameter], schedule: Schedule) -> torch.optim.Optimizer:
    if schedule.optimizer == "adagrad":
        return torch.optim.Adagrad(parameters, weight_decay=schedule.weight_decay)
    return torch.optim.AdamW(parameters, weight_decay=schedule.weight_decay, fused=True)


def _restore(path: Path, network: nn.Module, optimizer: torch.optim.Optimizer) -> Course:
    try:
        weights, moments, *course = torch.load(path, weights_only=True)
        network.load_state_dict(weights)
    except (OSError, RuntimeError, EOFError, pickle.UnpicklingError):
        return Course()
    optimizer.load_state_dict(moments)
    return Course(*course)  # an earlier release's checkpoint has the losses alone
