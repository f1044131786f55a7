# CORE+CCE (Kenyon-Dean, Cheung and Precup 2018): cross-entropy with clustering-oriented
# regularisation. The paper's other models extend it. docs/papers.md lists the departures.
kinds: [event]
encoder:
  features:                 # a vector file is a path, or a name in ~/.cache/graphcoref/vectors
    - {name: word, vectors: words.txt}
candidates: {complete: true}
scorer:
  name: core
  hidden: 500               # the authors have 1,000
  size: 250
  cross_entropy: 1
  attraction: 2             # λ1
  repulsion: 0              # λ2
policy: single
clusterer: connected        # τ is tuned on dev B³
training:
  protocol: core
  scorer: {epochs: 20, learning_rate: 0.00085, weight_decay: 0}
