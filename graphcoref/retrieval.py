"""The public names of `graphcoref.graphs.candidate.retrieval`."""

from graphcoref.graphs.candidate.retrieval import Retrieval

__all__ = ["Retrieval"]
