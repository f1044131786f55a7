# The layer "gcn" on the dependency graph, judged under average linkage.
extends: default
encoder: {layers: [gcn]}
policy: average
