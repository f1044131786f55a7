"""Scoring a model on a labelled corpus under a named protocol."""

from graphcoref.evaluation.corpus import load_corpus, validated_only
from graphcoref.evaluation.mistakes import Mistakes, find_mistakes
from graphcoref.evaluation.outcome import Evaluation
from graphcoref.evaluation.protocols import PROTOCOLS, Protocol, get_protocol
from graphcoref.evaluation.resolving import Resolver
from graphcoref.evaluation.run import evaluate

__all__ = [
    "PROTOCOLS",
    "Evaluation",
    "Mistakes",
    "Protocol",
    "Resolver",
    "evaluate",
    "find_mistakes",
    "get_protocol",
    "load_corpus",
    "validated_only",
]
