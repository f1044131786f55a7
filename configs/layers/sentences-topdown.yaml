# The layer "topdown" on the dependency graph, judged under average linkage.
extends: one-pass
encoder: {layers: [topdown]}
policy: average
