"""The public names of `graphcoref.graphs.cluster.policies`."""

from graphcoref.graphs.cluster.policies import LearnedPolicy, MergePolicy, Observation

__all__ = ["LearnedPolicy", "MergePolicy", "Observation"]
