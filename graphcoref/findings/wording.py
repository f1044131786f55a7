"""From the tokens of a clause to a line that can be read without its article."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from graphcoref.findings.tree import Tree

LONGEST = 24  # words

_MARKS = {'"', "“", "”", "``", "''", "‘", "’", "'", "«", "»"}
_PAIRS = ({'"', "“", "”", "``", "''", "«", "»"}, {"‘", "’", "'"}, {"(", ")"}, {"[", "]"})


def spell(tree: Tree, words: Sequence[int], trigger: int, names: Mapping[int, str]) -> str:
    """The words with the punctuation between them. `names` holds other text for some tokens."""
    end = max(LONGEST, sum(word <= trigger for word in words) + 4)
    tokens = _punctuated(tree, words[:end])
    document, pieces = tree.document, []
    for before, token in pairwise([tokens[0], *tokens]):
        touching = document.tokens[token - 1][1] == document.tokens[token][0]
        glued = touching and (before == token - 1 or not tree.is_word(token))
        if text := names.get(token, document.words[token]):
            pieces += [text] if glued or tree.word(token) in ("'s", "’s") else [" ", text]
    line = " ".join("".join(pieces).split()) + ("…" if len(words) > end else "")
    first = line.partition(" ")[0]
    return line[0].upper() + line[1:] if first.islower() else line


def _punctuated(tree: Tree, words: Sequence[int]) -> list[int]:
    """Punctuation stays where no word beside it has gone, and a mark only with its partner."""
    signs: list[int] = []
    for before, after in pairwise(words):
        between = range(before + 1, after)
        if not any(map(tree.is_word, between)):
            signs += between
        elif tree.word(after - 1) == "," != tree.word(before + 1):  # "[on Monday], killing 14"
            signs += [after - 1] * (tree.tags[after] != "AUX" and tree.heads[before] < after)
    last = words[-1] + 1 + (tree.word(words[-1] + 1) in (",", "."))
    for pair in _PAIRS if signs else ():
        own = [sign for sign in signs if tree.word(sign) in pair]
        if len(own) % 2 and tree.word(last) in pair:
            signs.append(last)
        elif len(own) % 2:
            signs = [sign for sign in signs if sign not in own]
    return sorted([*words, *signs])
