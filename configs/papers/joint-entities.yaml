# Events help entities (5.5): the CCNNs' distance between two entities is mixed with the cosine of
# the events above them.
extends: papers/joint-events
kinds: [entity]
scorer:
  alpha: {within: 0.9, across: 0.9}   # `graphcoref reproduce 5.6` finds the best on dev
