# The thesis's baseline: two mentions corefer if any of their words have the same lemma.
kinds: [event]
encoder: {features: [pos]}  # the scorer reads the parse, and needs no vectors
candidates: {complete: true}
scorer: {name: same-lemma, match: any}
policy: single
clusterer: connected
thresholds: {event: 0.5, entity: 0.5}
training: {protocol: tanner}
