# The ensemble of CCNNs that Table 5.3 sets beside the TreeLSTM, trained on the same events.
extends: papers/ccnn-agg
scorer: {members: 5, subset: roots}
training:
  protocol: tanner-pairs
  policy: {held_out: []}
