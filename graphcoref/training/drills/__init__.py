"""Invented text for what the corpora lack: new companies, and articles of one sentence."""

from graphcoref.training.drills.briefs import brief_drills
from graphcoref.training.drills.names import name_drills

__all__ = ["brief_drills", "name_drills"]
