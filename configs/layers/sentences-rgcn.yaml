# The layer "rgcn" on the dependency graph, judged under average linkage.
extends: default
encoder: {layers: [rgcn]}
policy: average
