# The layer "gcn" on the dependency graph, judged under average linkage.
extends: one-pass
encoder: {layers: [gcn]}
policy: average
