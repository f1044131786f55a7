# CORE's unsupervised baseline: single linkage on the cosine of the input features.
extends: papers/core-cce
scorer: core-input
