# The layer "bilstm" on the dependency graph, judged under average linkage.
extends: default
encoder: {layers: [bilstm]}
policy: average
