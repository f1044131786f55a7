"""How badly a title reads: most flaws betray a slip of the parser, or a need for context."""

from collections.abc import Container
from itertools import pairwise

from graphcoref.findings.clauses import SHORT
from graphcoref.findings.governors import Reach
from graphcoref.findings.tree import Tree
from graphcoref.findings.words import POINTING, RELATIVES, SPEECH

_LOOSE_ENDS = {"ADP", "AUX", "CCONJ", "DET", "PART", "SCONJ"}
_LOOSE_STARTS = {"ADP", "CCONJ", "SCONJ"}
_LOOSE_PREPOSITIONS = {"after", "amid", "as", "before", "despite", "during", "from", "since"}
_PAIRS = (("either", "or"), ("neither", "nor"))
_SIDE_CLAUSES = {"advcl", "nmod", "obl", "parataxis"}
_NOUNS = {"NOUN", "PROPN"}


def count_flaws(tree: Tree, reach: Reach, words: list[int], named: Container[int]) -> float:
    """0 for a short, whole clause that needs no context; about 3 for each grave fault.

    The pronouns in `named` give way to a name.
    """
    pointing = [each for each in words if tree.word(each) in POINTING and each not in named]
    first, last = words[0], words[-1]
    gaps = [(a, b) for a, b in pairwise(words) if b > a + 1]
    gaps = [(a, b) for a, b in gaps if any(map(tree.is_word, range(a + 1, b)))]
    return (
        3 * (not reach.phrase and not tree.is_finite(reach.top))
        + 3 * (tree.tags[last] in _LOOSE_ENDS and tree.relations[last] != "compound:prt")
        + 3 * (tree.tags[reach.trigger] in ("PRON", "DET"))
        + 2 * (reach.phrase and tree.tags[last] == "ADV")
        + 3 * _is_cut_short(tree, last)
        + 3 * _lacks_a_half(list(map(tree.word, words)))
        + 1.5 * (reach.phrase and _has_loose_modifier(tree, reach.top, words))
        + 3 * any(tree.tags[a] in _NOUNS and tree.tags[b] in {"DET", *_NOUNS} for a, b in gaps)
        + 2
        * (tree.tags[first] in _LOOSE_STARTS or (tree.tags[first] == "VERB" and not reach.phrase))
        + 2 * (first in pointing or tree.word(first) in ("that", "this", "these", "such", "you"))
        + 2 * (tree.tags[last] == "VERB" and tree.lemma(last) in SPEECH)
        + 1.5 * any(tree.relation(each) in _SIDE_CLAUSES for each in reach.path[:-1])
        + 1.0 * (reach.phrase and reach.unwrapped is None) * min(len(reach.path), 1.6)
        + 0.6 * (len(reach.path) - 1)
        + 0.5 * len(pointing)
        + 0.3 * len(gaps)
        + 0.6 * max(0, 5 - len(words))
        + 0.25 * max(0, len(words) - SHORT)
    )


def _lacks_a_half(words: list[str]) -> bool:
    return any(first in words[:-1] and second not in words for first, second in _PAIRS)


def _has_loose_modifier(tree: Tree, noun: int, words: list[int]) -> bool:
    """As in "watched the raid from home", where the phrase more often belongs to the verb."""
    modifiers = [each for each in tree.dependents(noun, "nmod") if each > noun and each in words]
    return any(tree.words_under(each, "case") & _LOOSE_PREPOSITIONS for each in modifiers)


def _is_cut_short(tree: Tree, last: int) -> bool:
    """Whether the sentence goes on in a way that the title would need."""
    after = last + 1
    if after not in tree.sentence(last) or not tree.is_word(after) or tree.word(after) in RELATIVES:
        return False
    return tree.tags[after] in ("ADJ", "AUX", "NOUN", "PRON", "VERB") or tree.tags[last] == "VERB"
