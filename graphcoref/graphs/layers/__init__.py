"""Graph layers: from a graph and its node states to new node states."""

from graphcoref.graphs.layers.base import GraphLayer
from graphcoref.graphs.layers.stack import LayerStack

__all__ = ["GraphLayer", "LayerStack"]
