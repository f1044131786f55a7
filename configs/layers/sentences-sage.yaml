# The layer "sage" on the dependency graph, judged under average linkage.
extends: one-pass
encoder: {layers: [sage]}
policy: average
