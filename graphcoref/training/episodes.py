"""Small labelled collections, each resolved by itself, as a user's might be."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import torch
from torch import Tensor

from graphcoref.config import Config
from graphcoref.evaluation import get_protocol
from graphcoref.evaluation.groups import group_by
from graphcoref.graphs import DGLGraph
from graphcoref.graphs.candidate.graph import pairs_of
from graphcoref.graphs.candidate.stories import Stories
from graphcoref.graphs.cluster.edges import CoreferenceEdges
from graphcoref.graphs.dependency.batch import MentionBatch
from graphcoref.graphs.dependency.graph import dependency_graph
from graphcoref.model.linking import coreference_edges
from graphcoref.model.networks import PairNetwork
from graphcoref.training.examples import Dataset, stack_prepared

MOST_DOCUMENTS = 60


@dataclass(frozen=True)
class Episode:
    """A collection with its graphs, which are built once and used in every epoch."""

    data: Dataset
    topic: str
    config: Config

    @cached_property
    def batch(self) -> MentionBatch:
        """The mentions in their dependency graph."""
        documents = [example.document for example in self.data.examples]
        return MentionBatch(documents, dependency_graph(documents), self.data.table)

    @cached_property
    def stories(self) -> Stories:
        """How alike the documents are."""
        return Stories(self.data.table.terms)

    def candidates(self, network: PairNetwork) -> DGLGraph:
        """The candidate graph, ready for the network's scorer."""
        graph = self._kept_graph(network).local_var()
        graph.edata["evidence"] = graph.edata["evidence"].float()
        return graph

    def pair_count(self, network: PairNetwork) -> int:
        """The number of candidate pairs."""
        return self._kept_graph(network).num_edges()

    def loss(self, network: PairNetwork) -> Tensor:
        """The scorer's loss on this collection."""
        embedded = network.embed(self.batch, stack_prepared(self.data.examples))
        chains = torch.from_numpy(self.data.chains)
        return network.scorer.loss(self.candidates(network), self.data.table, embedded, chains)

    @torch.no_grad()
    def score(self, network: PairNetwork) -> CoreferenceEdges:
        """The network's score for each candidate pair."""
        embedded = network.embed(self.batch, stack_prepared(self.data.examples))
        graph, table = self.candidates(network), self.data.table
        scores = network.scorer(graph, table, embedded).sigmoid()
        return coreference_edges(table, pairs_of(graph), scores, self.stories)

    def _kept_graph(self, network: PairNetwork) -> DGLGraph:
        if "graph" not in self.__dict__:
            across = self.data.examples[0].labelled.cross_document
            pairs = network.retrieve(self.data.table, self.stories if across else None)
            kept = self.__dict__["graph"] = network.evidence(pairs, self.data.table, self.stories)
            # The evidence of all episodes is the largest thing that training keeps.
            if (halved := kept.edata["evidence"].half()).isfinite().all():
                kept.edata["evidence"] = halved
        return self.__dict__["graph"]


def training_episodes(data: Dataset, config: Config, *, seed: int) -> list[Episode]:
    """Each topic whole; if the config has sample sizes, also cut to each, and story by story."""
    chance, settings = random.Random(seed), config.training
    labelled = [example.labelled for example in data.examples]
    by_story = get_protocol(settings.protocol).subtopics
    topics = group_by(
        range(len(labelled)),
        lambda i: (labelled[i].corpus, labelled[i].topic, by_story and labelled[i].subtopic),
    )

    def samples(documents: list[int]) -> Iterator[list[int]]:
        sizes = [MOST_DOCUMENTS, *(size for size in settings.sample_sizes if size < len(documents))]
        for size in sizes:
            shuffled = chance.sample(documents, len(documents))
            yield from (
                part.tolist() for part in np.array_split(shuffled, -(-len(shuffled) // size))
            )
        stories = group_by(documents, lambda index: labelled[index].subtopic)
        if settings.sample_sizes and len(stories) > 1:
            yield from (story for story in stories if len(story) <= MOST_DOCUMENTS)

    episodes = []
    for documents in topics:
        first = labelled[documents[0]]
        others = [
            i
            for i, item in enumerate(labelled)
            if item.topic != first.topic and item.cross_document and item.corpus == first.corpus
        ]
        for sample in samples(documents):
            wanted = (
                settings.distractors
                if first.cross_document and len(sample) == len(documents)
                else 0
            )
            sample += chance.sample(others, min(wanted, len(others)))
            episodes.append(Episode(data.select(np.sort(sample)), first.topic, config))
    return episodes


def handfuls(data: Dataset, config: Config, *, size: int, seed: int) -> list[Episode]:
    """Each topic dealt into collections of about that size, some on one story and some on two."""
    chance, labelled = random.Random(seed), [example.labelled for example in data.examples]
    episodes = []
    for topic in group_by(range(len(labelled)), lambda i: (labelled[i].corpus, labelled[i].topic)):
        stories = group_by(topic, lambda index: labelled[index].subtopic)
        places = {i: chance.gauss(at, 0.7) for at, story in enumerate(stories) for i in story}
        for part in np.array_split(sorted(topic, key=places.__getitem__), -(-len(topic) // size)):
            episodes.append(Episode(data.select(np.sort(part)), labelled[topic[0]].topic, config))
    return episodes


def topic_episodes(data: Dataset, config: Config) -> list[Episode]:
    """Each topic just as it is."""
    topics = [example.labelled.topic for example in data.examples]
    groups = group_by(range(len(topics)), topics.__getitem__)
    return [Episode(data.select(np.array(group)), topics[group[0]], config) for group in groups]


def dev_episodes(data: Dataset, config: Config) -> list[Episode]:
    """What the protocol resolves together: each corpus's dev, unless it gives sub-topics."""
    labelled = [example.labelled for example in data.examples]
    by_story = get_protocol(config.training.protocol).subtopics
    groups = group_by(
        range(len(labelled)),
        lambda i: (
            labelled[i].corpus,
            labelled[i].cross_document,
            by_story and labelled[i].subtopic,
        ),
    )
    return [Episode(data.select(np.array(group)), "", config) for group in groups]
