"""MUC, B³, CEAF, BLANC, LEA and pairwise scores, all from one sparse table of overlaps."""

from graphcoref.evaluation.metrics.scores import Score, Scores
from graphcoref.evaluation.metrics.scoring import conll_f1, score_blocks, score_chains

__all__ = ["Score", "Scores", "conll_f1", "score_blocks", "score_chains"]
