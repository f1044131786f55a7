"""Untrained evidence for coreference: what a mention says, and how two mentions compare."""
