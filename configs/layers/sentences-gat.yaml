# The layer "gat" on the dependency graph, judged under average linkage.
extends: default
encoder: {layers: [gat]}
policy: average
