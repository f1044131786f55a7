# CCNN + NC with both passes' thresholds tuned on dev for the smaller key of Table 4.6.
extends: papers/ccnn-agg
policy: thesis-neural
clusterer: {pace: 0.05}
training: {protocol: tanner-repeated}
