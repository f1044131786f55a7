"""Invented text for what the corpora lack: new companies, and articles of one sentence."""

from graphcoref.legacy.synthetic.briefs import synthetic_briefs
from graphcoref.legacy.synthetic.names import synthetic_names

__all__ = ["synthetic_briefs", "synthetic_names"]
