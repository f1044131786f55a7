"""How badly a title reads: most flaws betray a slip of the parser, or a need for context."""

from itertools import pairwise

from graphcoref.findings.clauses import SHORT
from graphcoref.findings.governors import Reach
from graphcoref.findings.tree import Tree
from graphcoref.findings.words import POINTING, SPEECH

_LOOSE_ENDS = {"ADP", "AUX", "CCONJ", "DET", "PART", "SCONJ"}
_LOOSE_STARTS = {"ADP", "CCONJ", "SCONJ"}
_SIDE_CLAUSES = {"advcl", "nmod", "obl", "parataxis"}
_NOUNS = {"NOUN", "PROPN"}


def count_flaws(tree: Tree, reach: Reach, words: list[int]) -> float:
    """0 for a short, whole clause that needs no context; about 3 for each grave fault."""
    first, last = words[0], words[-1]
    gaps = [(a, b) for a, b in pairwise(words) if any(map(tree.is_word, range(a + 1, b)))]
    return (
        3 * (not reach.phrase and not _is_finite(tree, reach.top))
        + 3 * (tree.tags[last] in _LOOSE_ENDS and tree.relations[last] != "compound:prt")
        + 3 * (tree.tags[reach.trigger] in ("PRON", "DET"))
        + 3 * _is_cut_short(tree, last)
        + 3 * any(tree.tags[a] in _NOUNS and tree.tags[b] in {"DET", *_NOUNS} for a, b in gaps)
        + 2
        * (tree.tags[first] in _LOOSE_STARTS or (tree.tags[first] == "VERB" and not reach.phrase))
        + 2 * (tree.tags[first] == "PRON" or tree.word(first) in ("this", "these", "such"))
        + 2 * (tree.tags[last] == "VERB" and tree.lemma(last) in SPEECH)
        + 1.5 * any(tree.relation(each) in _SIDE_CLAUSES for each in reach.path[:-1])
        + 1.0 * (reach.phrase and reach.unwrapped is None)
        + 0.6 * (len(reach.path) - 1)
        + 0.5 * sum(tree.word(each) in POINTING for each in words)
        + 0.3 * len(gaps)
        + 0.6 * max(0, 5 - len(words))
        + 0.25 * max(0, len(words) - SHORT)
    )


def _is_finite(tree: Tree, top: int) -> bool:
    """Whether the clause has a subject, and a verb that can stand after it."""
    helpers = [tree.word(each) for each in tree.dependents(top, "aux", "cop")]
    verb = helpers[0] if helpers else tree.word(top)
    subject = any(each < top for each in tree.dependents(top, "nsubj", "csubj", "expl"))
    return subject and not verb.endswith("ing") and verb not in ("be", "been")


def _is_cut_short(tree: Tree, last: int) -> bool:
    """Whether the sentence goes on in a way that the title would need."""
    after = last + 1
    if after not in tree.sentence(last) or not tree.is_word(after):
        return False
    return tree.tags[after] in ("ADJ", "AUX", "NOUN", "PRON", "VERB") or tree.tags[last] == "VERB"
