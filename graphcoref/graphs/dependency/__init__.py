"""The dependency graph of each sentence: token features, mentions and roles."""
