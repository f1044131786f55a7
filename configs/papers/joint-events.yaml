# Entities help events (5.5): the CCNNs' distance between two events is mixed with the distance
# between the TreeLSTM states of the entities below them.
extends: papers/ccnn-agg
encoder:
  width: 150
  layers: [treelstm]
  residual: false
scorer:
  name: alpha-mix
  kernels: 4
  members: 5
  alpha: {within: 0.9, across: 0.9}   # `graphcoref reproduce 5.5` finds the best on dev
training:
  protocol: tanner-pairs
  policy: {held_out: []}
