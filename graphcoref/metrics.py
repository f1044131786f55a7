"""The public names of `graphcoref.evaluation.metrics`."""

from graphcoref.evaluation.metrics import Score, Scores, conll_f1, score_blocks, score_chains

__all__ = ["Score", "Scores", "conll_f1", "score_blocks", "score_chains"]
