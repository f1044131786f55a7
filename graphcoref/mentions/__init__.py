"""Mention detectors: from parsed sentences to event and entity mentions."""

from graphcoref.mentions.base import MentionDetector

__all__ = ["MentionDetector"]
