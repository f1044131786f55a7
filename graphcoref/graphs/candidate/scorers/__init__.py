"""Pair scorers: a score for each edge of the candidate graph."""

from graphcoref.graphs.candidate.scorers.base import PairScorer

__all__ = ["PairScorer"]
