"""The interface of a graph layer."""

from abc import ABC, abstractmethod

from torch import Tensor, nn

from graphcoref.graphs import DGLGraph


class GraphLayer(nn.Module, ABC):
    """One round of message passing.

    The constructor may ask for `width` and for `relations`, the number of edge types; its other
    keyword arguments are options in the config. `graph.edata["relation"]` has each edge's type.
    In a sentence, edges run from dependent to head; in the cluster graph, they run both ways.
    """

    # Set this in a layer that needs trees or word order, and so cannot read the cluster graph.
    sentences_only = False

    @abstractmethod
    def forward(self, graph: DGLGraph, states: Tensor) -> Tensor:
        """Maps states (nodes, width) to new states (nodes, width)."""
