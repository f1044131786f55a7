"""For authors of components: a contract check for each interface, and a toy corpus to train on.

Each check takes a registered name and the options that a config would give it, and raises
ContractError at the first broken rule.
"""

from graphcoref.testing.clustering import check_clusterer, check_policy
from graphcoref.testing.corpus import toy_corpus, write_toy_corpus
from graphcoref.testing.layers import check_layer
from graphcoref.testing.rules import ContractError
from graphcoref.testing.scorers import check_scorer
from graphcoref.testing.tokens import check_detector, check_features

__all__ = [
    "ContractError",
    "check_clusterer",
    "check_detector",
    "check_features",
    "check_layer",
    "check_policy",
    "check_scorer",
    "toy_corpus",
    "write_toy_corpus",
]
