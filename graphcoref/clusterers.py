"""The public names of `graphcoref.graphs.cluster.clusterers`."""

from graphcoref.graphs.cluster.clusterers import Clusterer, Step

__all__ = ["Clusterer", "Step"]
