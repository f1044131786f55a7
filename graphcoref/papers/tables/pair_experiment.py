"""Trains and scores pair models alone, on a corpus that is described once for all of them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil

import numpy as np
import torch
from torch import Tensor

from graphcoref.config import Config
from graphcoref.graphs import DGLGraph
from graphcoref.graphs.candidate.graph import pairs_of
from graphcoref.model.model import Model
from graphcoref.model.networks import PairNetwork
from graphcoref.papers.scorers.alpha_mix import AlphaMix
from graphcoref.papers.scorers.mention_pairs import MentionPairModel, crosses_documents
from graphcoref.papers.scorers.paths import Subset, depths, in_subset
from graphcoref.papers.tables.cache import ExperimentCache
from graphcoref.papers.tables.pairs import Pairs
from graphcoref.progress import note
from graphcoref.training.cache import prepare_each
from graphcoref.training.episodes import Episode, dev_episodes
from graphcoref.training.examples import Dataset, make_dataset, make_examples, stack_prepared
from graphcoref.training.loop import Trainer
from graphcoref.training.scoring import train_scorer

PROTOCOL = "tanner-pairs"


@dataclass
class PairExperiment:
    """The thesis's splits, sub-topic by sub-topic, with ECB+'s own mentions."""

    cache: ExperimentCache

    def __post_init__(self) -> None:
        self._described: dict[str, Dataset] = {}
        self._prepared: dict[tuple[str, str], list[Tensor]] = {}

    def described(self, split: str) -> Dataset:
        """A split's parsed documents and the table of their mentions."""
        if split not in self._described:
            model = Model(self.cache.config("same-lemma-any"))
            examples = make_examples(model, self.cache.parser, self.cache.split(PROTOCOL, split))
            self._described[split] = make_dataset(model, examples)
        return self._described[split]

    def episodes(self, split: str, config: Config) -> list[Episode]:
        """Each sub-topic of a split, with the config's features."""
        data, columns = self.described(split), []
        documents = [example.document for example in data.examples]
        features = PairNetwork(config).features.each
        for feature, settings in zip(features, config.encoder.features, strict=True):
            if (key := (split, repr(settings))) not in self._prepared:
                self._prepared[key] = prepare_each(feature, settings, documents)
            columns.append(self._prepared[key])
        examples = [
            replace(e, prepared=rows) for e, *rows in zip(data.examples, *columns, strict=True)
        ]
        return dev_episodes(replace(data, examples=examples), config)

    def fit(self, config: Config, *, seed: int = 0, share: float = 1.0) -> PairNetwork:
        """A pair model trained on a `share` of the sub-topics that the config does not hold out."""
        held_out = config.training.policy.held_out
        episodes = self.episodes("train", config)
        episodes = [e for e in episodes if e.data.examples[0].labelled.topic not in held_out]
        kept = np.random.default_rng(0).permutation(len(episodes))[: ceil(share * len(episodes))]
        torch.manual_seed(seed)
        network = PairNetwork(config).eval()
        trainer = Trainer(self.cache.checkpoints(config), seed).with_cache_key(config, share)
        chosen = [episodes[index] for index in sorted(kept)]
        note(f"Training the pair model of papers/{config.name}, seed {seed}")
        train_scorer(network.scorer, network, chosen, trainer, stage="scorer")
        return network

    @torch.no_grad()
    def score(
        self, network: PairNetwork, config: Config, split: str, *, subset: Subset = "all"
    ) -> Pairs:
        """The network's scores for a split's pairs of mentions that are both in the subset."""
        parts = []
        for episode in self.episodes(split, config):
            graph = episode.candidates(network)
            pairs = pairs_of(graph)
            columns = {
                "same": np.equal(*episode.data.chains[pairs].T),
                "scope": crosses_documents(graph, episode.data.table).numpy(),
                "depths": depths(episode.batch)[pairs],
                **{name: rows.numpy() for name, rows in _scores(network, episode, graph)},
            }
            parts.append(Pairs(columns).where(in_subset(episode.batch, subset)[pairs].all(axis=1)))
        return Pairs.concatenate(parts)


def _scores(
    network: PairNetwork, episode: Episode, graph: DGLGraph
) -> Iterator[tuple[str, Tensor]]:
    """The `score` (edges,), and the parts that it is made of."""
    scorer, table = network.scorer, episode.data.table
    embedded = network.embed(episode.batch, stack_prepared(episode.data.examples))
    if isinstance(scorer, AlphaMix):
        own, through_partners = scorer.distances(graph, table, embedded)
        yield "partners", -through_partners
        members = -own
    elif isinstance(scorer, MentionPairModel):
        members = scorer.member_scores(graph, table, embedded)
    else:
        members = scorer(graph, table, embedded).sigmoid().unsqueeze(0)
    yield "members", members.T
    yield "score", members.mean(dim=0)
