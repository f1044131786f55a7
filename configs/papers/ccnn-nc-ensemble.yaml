# The mean distance of several CCNNs, then Neural Clustering. The thesis averages 50.
extends: papers/ccnn-nc
scorer: {members: 5}
