"""Trains CORE on batches of mentions, drawn from all the training topics at once."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from graphcoref.data import KINDS
from graphcoref.errors import ConfigError
from graphcoref.graphs.table import MentionTable
from graphcoref.model.networks import PairNetwork
from graphcoref.papers.scorers.core import Core, InputCosine, attraction_and_repulsion
from graphcoref.training.episodes import Episode
from graphcoref.training.examples import UNKNOWN, stack_prepared
from graphcoref.training.loop import Trainer
from graphcoref.training.scoring import train_scorer


@train_scorer.register
def fit_input(
    scorer: InputCosine,
    network: PairNetwork,
    episodes: Sequence[Episode],
    trainer: Trainer,
    *,
    stage: str,
) -> None:
    """The unsupervised baseline needs only its vocabulary and its PCA."""
    if any(True for part in (network.features, network.encoder) for _ in part.parameters()):
        raise ConfigError("encoder: CORE reads fixed vectors. Remove what would be trained.")
    scorer.input.fit([episode.batch for episode in episodes])


@train_scorer.register
def train_core(
    scorer: Core, network: PairNetwork, episodes: Sequence[Episode], trainer: Trainer, *, stage: str
) -> None:
    """Learns to name each mention's chain, with all singletons as one class."""
    fit_input(scorer, network, episodes, trainer, stage=stage)
    inputs, chains = _inputs(scorer, network, episodes)
    classes = chain_classes(chains)
    classifier = scorer.classifier(int(classes.max()) + 1)
    steps = -(-len(chains) // scorer.batch)

    def loss(_: int) -> Tensor:
        # Drawn anew at each step, so that other pairs meet in each epoch.
        rows = torch.randperm(len(chains))[: scorer.batch]
        embeddings = scorer.represent(*(part.index_select(0, rows) for part in inputs))
        cross_entropy = nn.functional.cross_entropy(classifier(embeddings), classes[rows])
        terms = (cross_entropy, *attraction_and_repulsion(embeddings, chains[rows]))
        return torch.stack(terms) @ torch.tensor(scorer.weights)

    schedule = episodes[0].config.training.scorer
    trainer.fit(stage, nn.ModuleList([scorer, classifier]), schedule, lambda: range(steps), loss)


def chain_classes(chains: Tensor) -> Tensor:
    """Maps chains (mentions,) to classes: 0 for every singleton, and one for each other chain."""
    _, numbers, sizes = chains.unique(return_inverse=True, return_counts=True)
    return ((sizes > 1).cumsum(0) * (sizes > 1))[numbers]


@torch.no_grad()
def _inputs(
    scorer: Core, network: PairNetwork, episodes: Sequence[Episode]
) -> tuple[list[Tensor], Tensor]:
    """The three parts of the input, and the chains, of the labelled mentions to be resolved."""
    table = MentionTable.concatenate([episode.data.table for episode in episodes])
    chains = np.concatenate([episode.data.chains for episode in episodes])
    kinds = [KINDS.index(kind) for kind in episodes[0].config.kinds]
    wanted = np.flatnonzero(np.isin(table["kind"], kinds) & (chains != UNKNOWN))
    parts = [network.embed(e.batch, stack_prepared(e.data.examples)) for e in episodes]
    own = {name: torch.cat([part[name] for part in parts])[wanted] for name in parts[0]}
    surroundings = scorer.input.surroundings(table.select(wanted), own["keys"])
    return [own["vectors"], own["one_hots"], surroundings], torch.from_numpy(chains[wanted])
