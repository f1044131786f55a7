# The thesis's stricter baseline: two mentions corefer if all their words have the same lemmas.
extends: papers/same-lemma-any
scorer: {match: all}
