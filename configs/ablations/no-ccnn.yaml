# The scorer without its conjoined CNN.
extends: one-pass
scorer: {kernels: 0}
