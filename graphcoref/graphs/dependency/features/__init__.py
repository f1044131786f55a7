"""Token features: from tokens to vectors."""

from graphcoref.graphs.dependency.features.base import TokenFeatures

__all__ = ["TokenFeatures"]
