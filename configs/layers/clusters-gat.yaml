# The layer "gat" on the cluster graph.
extends: default
policy: {layers: [gat]}
