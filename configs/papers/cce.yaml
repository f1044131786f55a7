# CORE's network trained by categorical cross-entropy alone.
extends: papers/core-cce
scorer: {attraction: 0, repulsion: 0}
