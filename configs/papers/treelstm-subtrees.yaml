# The conjoined TreeLSTM, trained on the subtree of every event (5.5.2).
extends: papers/treelstm-roots
scorer: {subset: all}
