# The CCNN with agglomerative clustering, which merges the clusters with the closest pair (4.4.1).
extends: papers/ccnn-nc
policy: single
clusterer: {pace: 1}
