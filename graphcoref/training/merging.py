"""Trains a merge policy on the states that it reaches itself, mistakes included."""

import copy
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import singledispatch

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn

from graphcoref.data import KINDS
from graphcoref.graphs.cluster.clusterers.base import final
from graphcoref.graphs.cluster.edges import highest
from graphcoref.graphs.cluster.graph import ClusterGraph
from graphcoref.graphs.cluster.policies.base import LearnedPolicy, Observation
from graphcoref.model.model import Model
from graphcoref.model.passages import batches
from graphcoref.progress import track
from graphcoref.training.examples import UNKNOWN
from graphcoref.training.loop import Trainer
from graphcoref.training.openings import OPENINGS
from graphcoref.training.scoring import Scored

STEP_MENTIONS = 1500
# Rollouts go on past the point where prediction stops, to see what lies beyond it.
EXPLORED = np.full(len(KINDS), 0.35)


@dataclass(frozen=True)
class TrainingState:
    """A state, with the right answer and its weight for each edge seen."""

    observation: Observation
    targets: Tensor
    weights: Tensor


@singledispatch
def train_policy(
    policy: LearnedPolicy, model: Model, scored: Sequence[Scored], trainer: Trainer
) -> None:
    """Alternates between clustering and learning from all the states seen so far (DAgger)."""
    schedule = model.config.training.policy
    order = np.random.default_rng(trainer.seed).permutation(len(scored))
    chosen = capped([scored[index] for index in order], mentions=schedule.mentions)
    runs = list(batches(((each, len(each.table)) for each in chosen), limit=STEP_MENTIONS))
    states: list[TrainingState] = []

    def loss(state: TrainingState) -> Tensor:
        logits = policy.logits(state.observation)
        total = nn.functional.binary_cross_entropy_with_logits(
            logits, state.targets, state.weights, reduction="sum"
        )
        return total / 500

    # A rollout waits until its states are wanted, so a stage with a checkpoint costs nothing.
    waiting: list[tuple[LearnedPolicy, bool]] = []

    def all_states() -> list[TrainingState]:
        for actor, guided in waiting:
            for run in track(runs, "Clustering"):
                states.extend(_roll_out(model, actor, Scored.side_by_side(run), guided=guided))
        waiting.clear()
        return states

    for turn in range(schedule.rollouts):
        waiting.append((copy.deepcopy(policy).eval(), turn == 0))
        trainer.fit(f"policy, rollout {turn + 1}", policy, schedule, all_states, loss)


def capped(scored: Sequence[Scored], *, mentions: int | None) -> Iterator[Scored]:
    """Each corpus's first collections, so that whole articles do not drown out short ones."""
    taken: Counter[str] = Counter()
    for each in scored:
        if mentions is None or taken[each.corpora[0]] < mentions:
            taken[each.corpora[0]] += len(each.table)
            yield each


@torch.no_grad()
def _roll_out(
    model: Model, policy: LearnedPolicy, group: Scored, *, guided: bool
) -> list[TrainingState]:
    states, costs = [], wrong_merge_costs(group.corpora, model.config.training.policy.caution)

    def act(graph: ClusterGraph) -> np.ndarray:
        seen = policy.observe(graph)
        scores = np.zeros(len(graph.edges), dtype=np.float32)
        # An untrained policy would wander, so average linkage leads the first time.
        scores[seen.chosen] = (
            graph.edges.mean[seen.chosen] if guided else policy.logits(seen).sigmoid()
        )
        gains, agreement, known = merge_gains(graph, group.chains, seen.pairs.numpy())
        if model.config.training.policy.signal == "gain":
            targets, weights = gains > 0, np.abs(gains).clip(max=4)
        else:
            targets, weights = agreement, np.ones(len(agreement))
        cost = highest(graph.labels, costs, len(graph))[seen.pairs[:, 0].numpy()]
        targets, weights = with_caution(targets, weights, cost)
        # A crowd of rivals for one cluster counts for little more than one of them.
        rivals = np.bincount(seen.pairs.flatten(), minlength=len(graph))[seen.pairs.numpy()]
        weights = known * weights / np.sqrt(np.minimum(*rivals.T))
        states.append(
            TrainingState(seen, torch.tensor(targets).float(), torch.tensor(weights).float())
        )
        return scores

    final(model.cluster(group.table, group.edges, EXPLORED, policy=act))
    return states


def wrong_merge_costs(corpora: np.ndarray, caution: Mapping[str, float]) -> np.ndarray:
    """For each mention's corpus, its `caution` or 1. A corpus's openings count as that corpus."""
    return np.array([caution.get(name.removesuffix(OPENINGS), 1.0) for name in corpora.tolist()])


def with_caution(
    targets: np.ndarray, weights: np.ndarray, costs: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The targets and weights at which cross-entropy counts each wrong share `costs` times."""
    total = targets + costs * (1 - targets)
    return targets / total, weights * total


def merge_gains(
    graph: ClusterGraph, chains: np.ndarray, pairs: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each pair of clusters: a merge's gain, the share of true links, and if these are known.

    The gain is counted in mentions: the change in the sums behind B³ precision and recall, plus
    one for a link that MUC accepts and minus one for any other.
    """
    known = chains != UNKNOWN
    _, gold, lengths = np.unique(chains[known], return_inverse=True, return_counts=True)
    cells = (np.ones(len(gold)), (graph.labels[known], gold))
    counts = sparse.csr_array(cells, shape=(len(graph), len(lengths)))
    shared = counts[pairs[:, 0]].multiply(counts[pairs[:, 1]])
    links = shared.sum(axis=1)
    sizes, purities = counts.sum(axis=1)[pairs], counts.power(2).sum(axis=1)[pairs]
    labelled, sizes = (sizes > 0).all(axis=1), sizes.clip(min=1)
    precision = (purities.sum(axis=1) + 2 * links) / sizes.sum(axis=1) - (purities / sizes).sum(
        axis=1
    )
    recall = 2 * shared @ (1 / lengths)
    return precision + recall + np.where(links > 0, 1, -1), links / sizes.prod(axis=1), labelled
