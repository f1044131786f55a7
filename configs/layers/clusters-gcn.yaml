# The layer "gcn" on the cluster graph.
extends: default
policy: {layers: [gcn]}
