# The layer "topdown" on the dependency graph, judged under average linkage.
extends: default
encoder: {layers: [topdown]}
policy: average
