"""The public names of `graphcoref.graphs.layers`."""

from graphcoref.graphs.layers import GraphLayer, LayerStack

__all__ = ["GraphLayer", "LayerStack"]
