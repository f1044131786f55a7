"""Training: the detector, the pair scorer, the merge policy, and the compact parser pack."""
