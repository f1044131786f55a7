# A stronger lemma-δ: single linkage, by the cosine of the pipeline's TF-IDF over all words.
extends: papers/core-cce
encoder: {features: [pos]}  # the scorer reads the parse, and needs no vectors
scorer: lemma-delta         # the threshold that is tuned on dev B³ is δ
