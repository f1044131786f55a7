# CORE's network trained by attraction and repulsion alone. The slides give no weights.
extends: papers/core-cce
scorer: {cross_entropy: 0, attraction: 1, repulsion: 1}
