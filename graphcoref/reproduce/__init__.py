"""Holds one released command. The tables are in `graphcoref.papers`."""
