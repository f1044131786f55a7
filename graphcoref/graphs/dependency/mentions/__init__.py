"""Mention detectors: from parsed sentences to event and entity mentions."""

from graphcoref.graphs.dependency.mentions.base import MentionDetector

__all__ = ["MentionDetector"]
