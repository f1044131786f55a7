# The thesis's main model: the conjoined CNN, then Neural Clustering (4.4).
extends: papers/ccnn-agg
policy: thesis-neural
clusterer: {pace: 0.05}
thresholds: {event: 0.5}    # across documents, merging ends when no merge is predicted
