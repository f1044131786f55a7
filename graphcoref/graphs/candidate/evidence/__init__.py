"""Evidence: untrained comparisons of the two mentions of each candidate pair, in named columns."""

from graphcoref.graphs.candidate.evidence.base import CandidatePairs, Evidence, EvidenceColumns

__all__ = ["CandidatePairs", "Evidence", "EvidenceColumns"]
