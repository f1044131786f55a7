"""The one optimisation loop, with a checkpoint after each epoch."""

import pickle
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

import torch
from torch import Tensor, nn

from graphcoref.config.schema import Schedule
from graphcoref.files import replacing
from graphcoref.progress import note, track
from graphcoref.training.cache import digest

Batch = TypeVar("Batch")


@dataclass(frozen=True)
class Trainer:
    """Fits networks. A checkpoint is named by all that went into it, so none is ever stale."""

    checkpoints: Path
    seed: int
    key: str = ""
    history: dict[str, list[float]] = field(default_factory=dict)  # each stage's loss by epoch

    def with_cache_key(self, *inputs: object) -> "Trainer":
        """A trainer for stages that also depend on these inputs."""
        return replace(self, key=digest(self.key, inputs))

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
        losses = self.history[stage] = _restore(path, network, optimizer)
        made = batches() if len(losses) < schedule.epochs else []
        network.train()
        for epoch in range(len(losses), schedule.epochs):
            # Seeded by epoch, so that a resumed run ends where an unbroken one does.
            chance = random.Random(f"{self.seed} {stage} {epoch}")
            torch.manual_seed(chance.getrandbits(32))
            total = 0.0
            due = [b for at, b in enumerate(made) if (at + epoch) * share(b) % 1 < share(b)]
            for step, batch in enumerate(track(chance.sample(due, len(due)), stage)):
                done = (epoch + step / len(due)) / schedule.epochs
                for group in optimizer.param_groups:
                    group["lr"] = schedule.learning_rate * min(1, 2 * (1 - done))
                optimizer.zero_grad()
                (value := loss(batch)).backward()
                nn.utils.clip_grad_norm_(parameters, 1.0)
                optimizer.step()
                total += value.item()
            losses.append(total / max(len(due), 1))
            note(f"{stage}: epoch {epoch + 1} of {schedule.epochs}, loss {losses[-1]:.4f}")
            with replacing(path) as scratch:
                torch.save([network.state_dict(), optimizer.state_dict(), losses], scratch)
        network.eval()


def _optimizer(parameters: list[nn.Parameter], schedule: Schedule) -> torch.optim.Optimizer:
    if schedule.optimizer == "adagrad":
        return torch.optim.Adagrad(parameters, weight_decay=schedule.weight_decay)
    return torch.optim.AdamW(parameters, weight_decay=schedule.weight_decay, fused=True)


def _restore(path: Path, network: nn.Module, optimizer: torch.optim.Optimizer) -> list[float]:
    try:
        weights, moments, losses = torch.load(path, weights_only=True)
        network.load_state_dict(weights)
    except (OSError, RuntimeError, EOFError, pickle.UnpicklingError):
        return []
    optimizer.load_state_dict(moments)
    return losses
