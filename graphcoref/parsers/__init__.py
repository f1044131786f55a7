"""Tokens, sentences and Universal Dependencies trees. Models load when first needed."""

from graphcoref.parsers.base import Parser, Word
from graphcoref.parsers.loading import load_parser

__all__ = ["Parser", "Word", "load_parser"]
