"""A GNN over the cluster graph: merged entities draw their events together, and the reverse."""

from dataclasses import replace

import numpy as np
import torch
from torch import Tensor, nn

from graphcoref.config import Component, Stack
from graphcoref.data import KINDS
from graphcoref.errors import ConfigError
from graphcoref.graphs.candidate.scorers.heads import HeadPerKind
from graphcoref.graphs.cluster.graph import EDGE_TYPES, ClusterGraph, Sums
from graphcoref.graphs.cluster.policies import context
from graphcoref.graphs.cluster.policies.base import LearnedPolicy, Observation
from graphcoref.graphs.cluster.policies.neural import (
    MEAN,
    MIN_PAIR_SCORE,
    STATISTICS,
    observation,
    statistics,
)
from graphcoref.graphs.layers import LayerStack
from graphcoref.graphs.table import MentionTable
from graphcoref.registry import policies

# Messages cross only the coreference edges that are likelier than this.
PLAUSIBLE = 0.25


@policies.register("joint")
class JointPolicy(LearnedPolicy):
    """logit = logit(mean pair score) + MLP [statistics ; what the clusters share ; h_a ⊙ h_b]

    h is a cluster's state after the graph layers. All of it is worked out anew after each round
    of merges. The MLP's say is capped at ± `reach`: on graphs unlike those that it was trained
    on, the policy then stays near average linkage. An edge whose mean is far enough below the
    threshold can therefore never merge, and one under `floor` is not looked at.

    With `arguments: false`, events and entities never hear of each other here.
    """

    def __init__(
        self,
        *,
        layers: tuple[Component, ...] = (Component(name="sage"),),
        width: int = 16,
        hidden: int = 48,
        dropout: float = 0.1,
        reach: float = 3.0,
        arguments: bool = True,
        floor: float = 0.0,
    ) -> None:
        super().__init__()
        self.arguments = arguments
        self.reach, self.floor = reach, floor
        self.dropout = nn.Dropout(dropout)
        self.stack = LayerStack(
            Stack(width=width, layers=layers, dropout=dropout),
            input_width=len(context.NODE_COLUMNS),
            relations=len(EDGE_TYPES),
            where="policy",
        )
        for component, layer in zip(layers, self.stack.layers, strict=True):
            if layer.sentences_only:
                raise ConfigError(
                    f'policy.layers: "{component.name}" reads sentences only. Use another layer.'
                )
        self.columns = (*STATISTICS, *context.EDGE_COLUMNS, *context.NODE_COLUMNS)
        seen = len(STATISTICS) + len(context.EDGE_COLUMNS) + self.stack.width
        self.head = HeadPerKind(input_width=seen, hidden=hidden, kinds=len(KINDS))

    def sums(self, table: MentionTable) -> Sums:
        """The words, meanings and traits that a cluster gathers from its mentions."""
        return context.mention_sums(table)

    def observe(self, graph: ClusterGraph) -> Observation:
        """Features of the edges that stand a chance, and the graph that messages cross."""
        if not self.arguments:
            graph = replace(graph, table=replace(graph.table, arguments=graph.table.arguments[:0]))
        edges = graph.edges
        chosen = np.flatnonzero((edges.highest >= MIN_PAIR_SCORE) & (edges.mean >= self.floor))
        rows = [*statistics(graph, chosen), *context.edge_features(graph, chosen)]
        view = graph.homogeneous(graph.edges.mean >= PLAUSIBLE)
        view.ndata["features"] = torch.from_numpy(context.node_features(graph))
        return replace(observation(graph, chosen, rows), graph=view)

    def logits(self, observation: Observation) -> Tensor:
        """A logit for each edge seen."""
        assert observation.graph is not None
        states = self.stack(observation.graph, observation.graph.ndata["features"])
        one, other = (states.index_select(0, ends) for ends in observation.pairs.unbind(dim=1))
        rows = torch.cat([observation.edges, self.dropout((one * other).tanh())], dim=1)
        correction = self.reach * (self.head(rows, observation.kinds) / self.reach).tanh()
        return observation.edges[:, MEAN].logit(eps=0.01) + correction
