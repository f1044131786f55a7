# The joint model as the thesis words it: the entities are compared by their TreeLSTM states.
extends: papers/joint-events
encoder:
  width: 150
  layers: [treelstm]
  residual: false
scorer: {partners: states}
