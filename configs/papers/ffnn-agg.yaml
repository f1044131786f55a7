# The thesis's feed-forward baseline, on the CCNN's input, with agglomerative clustering.
extends: papers/ccnn-agg
scorer: {name: ffnn, hidden: [300, 100]}
training:
  scorer: {epochs: 5, learning_rate: 0.001}
