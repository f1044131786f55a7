# That scorer without its conjoined CNN.
extends: parts/linkage
scorer: {kernels: 0}
