"""Ways to train the components that the usual loops do not suit. Importing registers them."""

from graphcoref.training.recipes import core, neural_clustering, thresholds

__all__ = ["core", "neural_clustering", "thresholds"]
