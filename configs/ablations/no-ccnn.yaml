# The scorer without its conjoined CNN.
extends: default
scorer: {kernels: 0}
