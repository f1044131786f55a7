"""Token features: from tokens to vectors."""

from graphcoref.features.base import TokenFeatures

__all__ = ["TokenFeatures"]
