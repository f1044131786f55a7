# Lemma-δ: the same head lemma, in documents whose TF-IDF cosine reaches δ.
extends: papers/core-cce
encoder: {features: [pos]}  # the scorer reads the parse, and needs no vectors
scorer: lemma-delta         # the threshold that is tuned on dev B³ is δ
