# Entities help events (5.5): the CCNNs' distance between two events is mixed with the cosine of
# the entities below them, as in the author's code.
extends: papers/ccnn-agg
scorer:
  name: alpha-mix
  partners: inputs
  kernels: 4
  size: 256
  dropout: {within: 0.1, across: 0.4}
  dropout_before: pooling
  members: 5
  alpha: {within: 0.9, across: 0.9}   # `graphcoref reproduce 5.5` finds the best on dev
training:
  protocol: tanner-pairs
  policy: {held_out: []}
