# The layer "bilstm" on the dependency graph, judged under average linkage.
extends: one-pass
encoder: {layers: [bilstm]}
policy: average
