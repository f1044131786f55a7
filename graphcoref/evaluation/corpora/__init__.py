"""Corpora that are known by name, and lie in one folder of data beside ECB+."""
