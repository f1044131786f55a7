# The thesis's linear SVM on the CCNN's input. The thesis scores only its pairs (Table 4.2).
extends: papers/ccnn-agg
scorer: {name: svm, penalty: 0.01}
training:
  protocol: tanner-pairs
  scorer: {learning_rate: 0.003}
