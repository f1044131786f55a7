"""Algorithm 1 of Tanner (2019): merges to learn from, made by cutting up gold chains."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
import torch
from torch import Tensor, nn

from graphcoref.data import KINDS
from graphcoref.evaluation.groups import group_by
from graphcoref.model.model import Model
from graphcoref.papers.clustering.thesis import FEATURES, ThesisNeuralClustering
from graphcoref.training.examples import UNKNOWN
from graphcoref.training.loop import Trainer
from graphcoref.training.merging import train_policy
from graphcoref.training.scoring import Scored

BATCH = 64
ATTEMPTS = 10  # for each example wanted; two subsets may have no scored pair in their scope


@dataclass(frozen=True)
class Pool:
    """The mentions of one kind that one pass clusters: a document's, or a collection's."""

    chains: list[list[int]]
    distances: np.ndarray  # (mentions, mentions) of the collection; NaN outside the pass's scope

    def features(self, one: list[int], other: list[int]) -> list[float] | None:
        """The least, mean and greatest distance of two clusters, and their share of the pool."""
        between = self.distances[np.ix_(one, other)]
        between = between[~np.isnan(between)]
        share = (len(one) + len(other)) / sum(map(len, self.chains))
        return [between.min(), between.mean(), between.max(), share] if len(between) else None


@train_policy.register
def train_neural_clustering(
    policy: ThesisNeuralClustering, model: Model, scored: Sequence[Scored], trainer: Trainer
) -> None:
    """Fits both passes' networks by weighted cross-entropy."""
    kinds = [KINDS.index(kind) for kind in model.config.kinds]

    def batches() -> Sequence[Tensor]:
        chance = random.Random(trainer.seed)
        rows = []
        for within in (True, False):
            pools = [pool for part in scored for pool in make_pools(part, kinds, within=within)]
            drawn = draw_merges(pools, chance, count=policy.examples)
            rows += [[*features, within, right] for features, right in drawn]
        chance.shuffle(rows)
        return torch.tensor(rows, dtype=torch.float).split(BATCH) if rows else []

    def loss(batch: Tensor) -> Tensor:
        logits, right = policy.classify(batch[:, : FEATURES + 1]), batch[:, -1]
        weights = right + policy.caution * (1 - right)
        return nn.functional.binary_cross_entropy_with_logits(logits, right, weights)

    trainer.fit("policy", policy, model.config.training.policy, batches, loss)


def make_pools(scored: Scored, kinds: Sequence[int], *, within: bool) -> Iterator[Pool]:
    """The pools of one scored collection, for the first pass or for the second."""
    table, documents = scored.table, scored.table["document"]
    own = np.equal(*documents[scored.edges.pairs].T) == within
    one, other = scored.edges.pairs[own].T
    distances = np.full((len(table), len(table)), np.nan, dtype=np.float32)
    distances[one, other] = distances[other, one] = 1 - scored.edges.mean[own]
    rows = np.flatnonzero(np.isin(table["kind"], kinds) & (scored.chains != UNKNOWN)).tolist()
    for mentions in group_by(rows, lambda row: (table["kind"][row], within and documents[row])):
        yield Pool(group_by(mentions, scored.chains.item), distances)


def draw_merges(
    pools: Sequence[Pool], chance: random.Random, *, count: int
) -> Iterator[tuple[list[float], bool]]:
    """The features of `count` merges, right and wrong in turn."""
    chains = [(p, c) for p in pools for c in p.chains if len(c) > 1 and len(p.chains) > 1]

    def attempts() -> Iterator[tuple[list[float], bool]]:
        for pool, chain in chance.choices(chains, k=ATTEMPTS * count) if chains else ():
            rival = chance.choice([other for other in pool.chains if other is not chain])
            (one, other), (wrong_part, _) = subsets(chain, chance), subsets(rival, chance)
            right, wrong = pool.features(one, other), pool.features(one, wrong_part)
            if right and wrong:
                yield from ((right, True), (wrong, False))

    return islice(attempts(), count)


def subsets(chain: list[int], chance: random.Random) -> tuple[list[int], list[int]]:
    """Some of a chain's mentions, dealt at random into two clusters. Neither is left empty."""
    if len(chain) == 1:
        return chain, []
    drawn = chance.sample(chain, chance.randint(2, len(chain)))
    cut = 1 + sum(chance.random() < 0.5 for _ in drawn[2:])
    return drawn[:cut], drawn[cut:]
