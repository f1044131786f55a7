# The layer "sage" on the dependency graph, judged under average linkage.
extends: default
encoder: {layers: [sage]}
policy: average
