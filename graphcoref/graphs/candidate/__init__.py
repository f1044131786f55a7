"""The candidate graph: which pairs of mentions are compared, on what evidence, and how."""
