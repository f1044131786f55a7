"""Trains the pair scorer, and scores the training pairs with networks that have not seen them."""

import copy
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial, singledispatch

import numpy as np
import torch
from torch import Tensor

from graphcoref.config.schema import Training
from graphcoref.errors import ConfigError
from graphcoref.graphs.candidate.scorers import PairScorer
from graphcoref.graphs.cluster.edges import CoreferenceEdges
from graphcoref.graphs.table import MentionTable
from graphcoref.model.networks import PairNetwork
from graphcoref.training.episodes import Episode
from graphcoref.training.examples import UNKNOWN
from graphcoref.training.loop import Trainer
from graphcoref.training.measures import pair_scores

USUAL_PAIRS = 1000


@dataclass(frozen=True)
class Scored:
    """Mentions with their scored pairs and gold chains: all that clustering is trained on."""

    table: MentionTable
    edges: CoreferenceEdges
    chains: np.ndarray
    corpora: np.ndarray  # (mentions,) the name of each one's corpus
    stories: np.ndarray  # (mentions,) and of its story, or else of its document

    @staticmethod
    def of(episode: Episode, network: PairNetwork) -> "Scored":
        """An episode as a network scores it."""
        data = episode.data
        corpora = np.full(len(data.table), data.examples[0].labelled.corpus)
        names = np.array([each.labelled.subtopic or each.document.id for each in data.examples])
        stories = names[data.table["document"]]
        return Scored(data.table, episode.score(network), data.chains, corpora, stories)

    @staticmethod
    def side_by_side(parts: Sequence["Scored"]) -> "Scored":
        """Several collections as one with no edge or chain between them, to cluster in one go."""
        firsts = np.cumsum([0, *(len(part.table) for part in parts)])
        shifted = [
            replace(p.edges, pairs=p.edges.pairs + at) for p, at in zip(parts, firsts, strict=False)
        ]
        columns = ("pairs", "lowest", "highest", "totals")
        edges = CoreferenceEdges(
            *(np.concatenate([getattr(e, c) for e in shifted]) for c in columns)
        )
        chains = [
            np.where(part.chains == UNKNOWN, UNKNOWN, part.chains * len(parts) + index)
            for index, part in enumerate(parts)
        ]
        table = MentionTable.concatenate([part.table for part in parts])
        corpora = np.concatenate([part.corpora for part in parts])
        stories = np.concatenate([part.stories for part in parts])
        return Scored(table, edges, np.concatenate(chains), corpora, stories)


@singledispatch
def train_scorer(
    scorer: PairScorer,
    network: PairNetwork,
    episodes: Sequence[Episode],
    trainer: Trainer,
    *,
    stage: str,
) -> None:
    """Fits the features, the encoder's layers and their scorer together, on episodes."""
    schedule = episodes[0].config.training.scorer
    if schedule.collections == 1:
        trainer.fit(stage, network, schedule, lambda: episodes, lambda each: each.loss(network))
        return

    def loss(step: Sequence[Episode]) -> Tensor:
        # Small episodes are many, and would otherwise decide how large collections are scored.
        sizes = torch.tensor([episode.pair_count(network) for episode in step])
        losses = torch.stack([episode.loss(network) for episode in step])
        return (losses * (sizes / USUAL_PAIRS).clamp(max=4).sqrt()).mean()

    shuffled = random.Random(trainer.seed).sample(episodes, len(episodes))
    count = -(-len(episodes) // schedule.collections)
    trainer.fit(stage, network, schedule, lambda: [shuffled[i::count] for i in range(count)], loss)


def train_and_score_unseen(
    network: PairNetwork,
    episodes: Sequence[Episode],
    settings: Training,
    trainer: Trainer,
    *,
    folds: bool,
    dev: Sequence[Episode] = (),
) -> list[Scored]:
    """Trains the network, and returns episodes as scored by a network that never saw their topic.

    A policy that learned from a scorer's own training pairs would trust it far too much. The
    unseen episodes are the config's held-out topics, or else, with `folds`, all in turn.
    """
    held_out = set(settings.policy.held_out)
    topics = list(dict.fromkeys(episode.topic for episode in episodes))
    if held_out and not set() < held_out & set(topics) < set(topics):
        raise ConfigError(
            "training.policy.held_out: name some of the training topics, but not all."
        )

    def fit(learner: PairNetwork, unseen: set[str], stage: str) -> list[Scored]:
        seen = [episode for episode in episodes if episode.topic not in unseen] or episodes
        own = trainer.with_cache_key(sorted(unseen))
        # A fold's scores are wanted only to stop by.
        if dev and (learner is network or settings.scorer.patience):
            own = own.watching(partial(pair_scores, learner, dev))
        train_scorer(learner.scorer, learner, seen, own, stage=stage)
        return [Scored.of(episode, learner) for episode in episodes if episode.topic in unseen]

    scored = []
    for fold in range(min(settings.policy.folds, len(topics)) if folds and not held_out else 0):
        unseen = set(topics[fold :: settings.policy.folds])
        scored += fit(copy.deepcopy(network), unseen, f"scorer, fold {fold + 1}")
    return scored + fit(network, held_out, "scorer")
