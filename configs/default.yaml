# The shipped model: events and entities, from raw text, at the speed of MiniLM.
encoder:
  features:
    # Frozen. The early layer knows the word, the last one its context.
    - {name: transformer, model: sentence-transformers/all-MiniLM-L6-v2, layers: [2, 6]}
    - syntax
  width: 32
  layers: [treelstm]
  dropout: 0.2
detector: {name: tagger, width: 128, layers: [bilstm, treelstm], dropout: 0.25}
scorer: ccnn
policy: neural
clusterer: {name: contraction, pace: 0.04, growth: 0.5}
training:
  sample_sizes: [4]
  strangers: 4
  detector: {epochs: 8}
  scorer: {epochs: 4}
  policy: {epochs: 2, rollouts: 2}
