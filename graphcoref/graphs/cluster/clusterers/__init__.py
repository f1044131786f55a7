"""Clusterers: from a scored cluster graph to a partition."""

from graphcoref.graphs.cluster.clusterers.base import Clusterer, Step

__all__ = ["Clusterer", "Step"]
