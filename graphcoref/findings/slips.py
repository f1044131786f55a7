"""Guards for a clause against slips of the parser. The sentence's own words are always safe."""

from itertools import pairwise

from graphcoref.findings.governors import Reach
from graphcoref.findings.tree import CORE, Tree
from graphcoref.findings.words import DASHES

LONGEST_OPENING = 22  # words
LONGEST_GAP = 8  # tokens

_NOUNS = ("NOUN", "PROPN")


def mended(tree: Tree, kept: list[int], reach: Reach) -> list[int]:
    """The clause with the words put back that it should not have lost."""
    if _lacks_its_subject(tree, reach):
        opening = list(filter(tree.is_word, range(tree.sentence(reach.top).start, kept[-1] + 1)))
        if 0 < len(opening) <= LONGEST_OPENING:
            return opening
    words = kept[:1] if reach.phrase else [*_doubt_before(tree, kept[0]), kept[0]]
    for before, after in pairwise(kept):
        collide = tree.tags[before] in _NOUNS and tree.tags[after] in (*_NOUNS, "DET")
        if collide and after - before <= LONGEST_GAP and not tree.is_clause(after):
            words += filter(tree.is_word, range(before + 1, after))
        words.append(after)
    return words


def without_dateline(tree: Tree, words: list[int], reach: Reach) -> list[int]:
    """Drops the "LIMA (AP) –" that opens a report."""
    start = tree.sentence(reach.top).start
    opening = range(start, min(start + LONGEST_GAP, reach.trigger))
    dash = next((each for each in opening if tree.word(each) in DASHES), None)
    dateline = dash and tree.document.words[start].isupper() and len(tree.word(start)) > 3
    return [each for each in words if each > dash] if dash and dateline else words


def _lacks_its_subject(tree: Tree, reach: Reach) -> bool:
    if not reach.phrase:
        return not tree.is_finite(reach.top)
    root = next(each for each in tree.sentence(reach.top) if tree.heads[each] < 0)
    return len(reach.path) > 1 and not tree.is_clause(root)


def before_an_aside(tree: Tree, kept: list[int], reach: Reach) -> list[int]:
    """What follows a late aside is more often a part of it than of the clause."""
    for place, (before, after) in enumerate(pairwise(kept), 1):
        aside = tree.word(before + 1) == "," and any(map(tree.is_word, range(before + 1, after)))
        if aside and before >= max(reach.path):
            needed = any(tree.is_hedge(each) or tree.is_clause(each) for each in kept[place:])
            return kept if needed else kept[:place]
    return kept


def _doubt_before(tree: Tree, first: int) -> list[int]:
    """A "he hopes" or "it is unlikely that" just before a clause, however it was parsed."""
    sentence = tree.sentence(first)
    before = list(filter(tree.is_word, range(sentence.start, first)))
    doubt = next((each for each in reversed(before) if tree.word(each) != "that"), None)
    if doubt is None or "," in map(tree.word, range(doubt, first)) or not tree.is_hedge(doubt):
        return []
    start = min([doubt - 1, *tree.dependents(doubt, *CORE)])
    opening = tree.subtree(start)[0] if tree.heads[start] == doubt else start
    return [each for each in before if each >= opening]
