"""The papers' pair scorers."""
