# The layer "rgcn" on the dependency graph, judged under average linkage.
extends: one-pass
encoder: {layers: [rgcn]}
policy: average
