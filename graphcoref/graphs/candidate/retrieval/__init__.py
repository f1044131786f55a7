"""Retrieval: which pairs of mentions are worth scoring."""

from graphcoref.graphs.candidate.retrieval.base import Retrieval

__all__ = ["Retrieval"]
