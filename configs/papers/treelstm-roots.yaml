# The conjoined Child-Sum TreeLSTM, trained on events that are roots of their sentences (5.4).
extends: papers/ccnn-agg
encoder:
  features:
    - {name: word, vectors: words.txt}
  width: 150
  layers: [treelstm]
  residual: false
scorer: {name: tree-similarity, hidden: 50, subset: roots}
training:
  protocol: tanner-pairs
  scorer: {epochs: 12, optimizer: adagrad, learning_rate: 0.025, weight_decay: 0.0001}
  policy: {held_out: []}
