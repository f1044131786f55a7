"""The three graphs: dependencies of sentences, candidate pairs of mentions, and clusters."""

from graphcoref.graphs.library import DGLGraph, dgl

__all__ = ["DGLGraph", "dgl"]
