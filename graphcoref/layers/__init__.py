"""Graph layers: from a graph and its node states to new node states."""

from graphcoref.layers.base import GraphLayer
from graphcoref.layers.stack import LayerStack

__all__ = ["GraphLayer", "LayerStack"]
