# The thesis's conjoined CNN (Tanner 2019, chapter 4) with agglomerative clustering, which merges
# the clusters with the closest pair. Its other models extend this; docs/papers.md lists departures.
kinds: [event]
encoder:
  features:                 # a vector file is a path, or a name in ~/.cache/graphcoref/vectors
    - {name: lemma, vectors: words.txt}
    - {name: characters, vectors: characters.txt}   # leave out `vectors` for random ones
candidates: {complete: true}
scorer:
  name: contrastive-ccnn
  kernels: 4                # the thesis has 32, which takes ten times as long
  size: 256                 # the thesis has at most 64
  dropout: {within: 0.1, across: 0.4}
  dropout_before: pooling
  context: 0                # words on each side of the mention
  gates: true               # each of them starts with no weight
  negatives: 5              # for each coreferent pair
policy: single
clusterer: {name: two-pass, pace: 1}   # both passes' thresholds are tuned on dev
training:
  protocol: tanner
  scorer: {epochs: 10, learning_rate: 0.002, weight_decay: 0}
  # For the configs with Neural Clustering. The scorer never sees these topics.
  policy: {epochs: 5, learning_rate: 0.01, weight_decay: 0, held_out: [19, 20, 21, 22]}
