# One pass over all mentions, on a frozen encoder: quick to train, and fit only for lead sentences.
encoder:
  features:
    # Frozen. The first layer named stands for the word, the last for its sentence.
    - {name: transformer, model: sentence-transformers/all-MiniLM-L6-v2, layers: [3, 5, 6]}
    - syntax
  width: 32
  layers: [treelstm]
  dropout: 0.2
detector: {name: tagger, width: 128, layers: [bilstm, treelstm], dropout: 0.25}
scorer: ccnn
policy: {name: joint, layers: [sage]}
clusterer: {name: contraction, pace: 0.04, growth: 0.5}
training:
  # GUM has whole texts with pronouns, where ECB+ labels a few lead sentences. Neither has many
  # companies, so the detector also practises on sentences with invented names.
  extra: [gum, synthetic]
  sample_sizes: [4]  # so that a handful of articles is no surprise
  distractors: 4
  detector: {epochs: 5}
  scorer: {epochs: 3, learning_rate: 0.006}
  policy: {epochs: 2, rollouts: 2}
