# The layer "gat" on the dependency graph, judged under average linkage.
extends: one-pass
encoder: {layers: [gat]}
policy: average
