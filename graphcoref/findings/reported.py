"""Indirect quotes: what an article reports in its own words."""

from collections.abc import Iterator

from graphcoref.findings.cues import Cue
from graphcoref.findings.tree import Tree

SHORTEST = 3  # tokens


def reported_by(tree: Tree, cue: Cue, quoted: set[int]) -> Iterator[range]:
    """The stretches that a cue attributes to its source, between any direct quotes."""
    reported = _reported(tree, cue)
    start = reported.start
    for token in [*(each for each in reported if each in quoted), reported.stop]:
        piece = tree.trimmed(range(start, token))
        if len(piece) >= SHORTEST:
            yield piece[1:] if tree.word(piece[0]) == "that" else piece
        start = token + 1


def _reported(tree: Tree, cue: Cue) -> range:
    """The clause after "Ruiz said", or else the sentence before it."""
    verb, sentence, source = cue.token, tree.sentence(cue.token), tree.subtree(cue.source)
    if tree.is_negated(verb) or tree.words_under(verb, "aux") & {"will", "would", "could", "might"}:
        return range(0)
    if clauses := [each for each in tree.dependents(verb, "ccomp") if each > verb]:
        clause = tree.subtree(clauses[0])
        return range(max(clause[0], verb + 1), clause[-1] + 1)
    if tree.word(verb) == "according" and verb == sentence.start:
        commas = (each for each in range(cue.source, sentence.stop) if tree.word(each) == ",")
        return range(next(commas, sentence.stop), sentence.stop)
    first = min(verb, *source)
    while first > sentence.start and tree.is_word(first - 1) and first > verb - 8:
        first -= 1
    return (
        range(sentence.start, first)
        if tree.word(first - 1) == "," and _is_tag(tree, verb)
        else range(0)
    )


def _is_tag(tree: Tree, verb: int) -> bool:
    """Whether a word of speech has no content of its own, and so has that before it."""
    if tree.word(verb).endswith("ing"):
        return tree.word(verb) == "according"
    linked = tree.dependents(verb, "ccomp") or tree.relation(verb) == "parataxis"
    return bool(linked) or tree.lemma(verb) == "say"
