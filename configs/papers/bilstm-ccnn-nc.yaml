# A BiLSTM's states take the place of the lemma vectors in the CCNN's input (5.2).
extends: papers/ccnn-nc
encoder:
  features:
    - {name: word, vectors: words.txt}
    - {name: characters, vectors: characters.txt}
  width: 300
  layers: [bilstm]
  residual: false
scorer: {beside: 400}       # the characters, 20 × 20, also reach the CNN as they are
training:
  scorer: {epochs: 6, learning_rate: 0.001}
