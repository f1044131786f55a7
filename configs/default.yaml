# The shipped model: each article first, then across articles, at the speed of MiniLM.
encoder:
  features:
    # The lower half stays frozen, and measures likeness. `article` tunes the upper half.
    - name: transformer
      model: sentence-transformers/all-MiniLM-L12-v2
      layers: [4, 6]
      context: 256
    - syntax
  width: 32
  layers: [treelstm]
  dropout: 0.2
detector:
  name: tagger
  width: 128
  layers: [bilstm, treelstm]
  dropout: 0.2
  conventions: [ecbplus]
  rules: false
# Up the tree for a word's own "not" or preposition, then down for the "denied" above it.
frames: {width: 128, layers: [treelstm, topdown], dropout: 0.15}
# The first pass joins only the events that it is sure of; the second knows their days and casts.
article: {width: 96, layers: [treelstm], dropout: 0.1, thresholds: {event: 0.9}, deferred: [event]}
retrieval: {name: neighbours, narrow: 256}
candidates: {similar: 12, related: 8, within: 4, preceding: 2, namesakes: 4}
evidence: [story, meaning, wording, agreement, position, traits, profiles, events]
scorer: {name: ccnn, views: true, kernels: 4, size: 16, difference: true, residual: true, noise: 0.3, hiding: 0.2}
policy: {name: joint, layers: [sage], reach: 1.5, floor: 0.08}
clusterer: {name: contraction, pace: 0.04, growth: 0.5}
training:
  extra: [news, gum, litbank, gap, gvc, frames]
  extra_tokens: 3000
  shares: {litbank: 0.15, gap: 0.5, gvc: 0}  # GVC marks too few mentions to teach reading
  sample_sizes: [4]  # so that a handful of articles is no surprise
  openings: 3  # nor are a few sentences
  distractors: 4
  detector: {epochs: 6, learning_rate: 0.001}  # with the tuned layers and the first pass
  frames: {epochs: 6, weight_decay: 0.05}
  scorer: {epochs: 5, learning_rate: 0.006, collections: 4}
  policy: {epochs: 2, rollouts: 2, folds: 2, mentions: 50000}
