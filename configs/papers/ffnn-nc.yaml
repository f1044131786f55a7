# The thesis's feed-forward baseline, then Neural Clustering.
extends: papers/ffnn-agg
policy: thesis-neural
clusterer: {pace: 0.05}
thresholds: {event: 0.5}    # across documents, merging ends when no merge is predicted
