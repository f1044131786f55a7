# CORE's first baseline: events corefer if their heads have the same lemma.
extends: papers/same-lemma-any
scorer: {match: head}
training: {protocol: core}
