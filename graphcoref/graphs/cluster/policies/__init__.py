"""Merge policies: a merge probability for each coreference edge of the cluster graph."""

from graphcoref.graphs.cluster.policies.base import LearnedPolicy, MergePolicy, Observation

__all__ = ["LearnedPolicy", "MergePolicy", "Observation"]
