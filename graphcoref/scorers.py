"""The public names of `graphcoref.graphs.candidate.scorers`."""

from graphcoref.graphs.candidate.scorers import PairScorer

__all__ = ["PairScorer"]
