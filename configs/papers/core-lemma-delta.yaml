# Lemma-δ as CORE's authors have it: the clusters that papers/core-cce-lemma starts from.
extends: papers/core-cce-lemma
encoder: {features: [pos]}  # needs no vectors
scorer: core-input          # finds the documents' axes
thresholds: {event: 1, entity: 1}   # and merges nothing
