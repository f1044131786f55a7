"""Who did what to whom, from paths in the tree."""
