# The layer "rgcn" on the cluster graph.
extends: default
policy: {layers: [rgcn]}
