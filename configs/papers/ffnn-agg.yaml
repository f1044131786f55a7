# The thesis's feed-forward baseline with agglomerative clustering.
extends: papers/ffnn-nc
policy: single
clusterer: {pace: 1}
