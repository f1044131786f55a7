"""The public names of `graphcoref.graphs.candidate.evidence`."""

from graphcoref.graphs.candidate.evidence import CandidatePairs, Evidence

__all__ = ["CandidatePairs", "Evidence"]
