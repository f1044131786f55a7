"""The public names of `graphcoref.graphs.dependency.features`."""

from graphcoref.graphs.dependency.features import TokenFeatures

__all__ = ["TokenFeatures"]
