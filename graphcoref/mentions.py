"""The public names of `graphcoref.graphs.dependency.mentions`."""

from graphcoref.graphs.dependency.mentions import MentionDetector

__all__ = ["MentionDetector"]
