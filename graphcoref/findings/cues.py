"""The words that attribute something to a source: "Ruiz said", "according to the police"."""

from collections.abc import Iterator
from typing import NamedTuple

from graphcoref.findings.sources import (
    actor_of,
    is_person,
    opening_person,
    phrase_after,
    subject_of,
)
from graphcoref.findings.tree import Tree
from graphcoref.findings.words import SPEECH, SPEECH_NOUNS

_FAR = 30  # tokens between a quotation and its word of speech


class Cue(NamedTuple):
    """A word of speech, and the token of who speaks."""

    token: int
    source: int


def find_cues(tree: Tree, tokens: range, quoted: set[int]) -> Iterator[Cue]:
    """The cues among some tokens, outside quotation marks."""
    for token in tokens:
        if token not in quoted and (source := _source(tree, token, quoted)) is not None:
            yield Cue(token, source)


def _source(tree: Tree, token: int, quoted: set[int]) -> int | None:
    """The word order around a quotation is surer than the parse, so it comes first."""
    if tree.word(token) == "according" and tree.word(token + 1) == "to":
        return phrase_after(tree, token + 1)
    if tree.lemma(token) in SPEECH_NOUNS and tree.tags[token] == "NOUN":
        return next(iter(tree.dependents(token, "nmod:poss")), None)
    word = tree.word(token)
    if SPEECH.isdisjoint((tree.lemma(token), word.removesuffix("s"), word.removesuffix("d"))):
        return None
    if word == "saying" and tree.word(token - 1) == "as":  # "quoted Ruiz as saying"
        return next(iter(tree.dependents(tree.heads[token], "obj", "nsubj:pass")), None)
    if _adds_a_thing(tree, token, quoted):
        return None
    subject = subject_of(tree, token, quoted) if tree.tags[token] == "VERB" else None
    if word in ("saying", "adding") and tree.word(token - 1) == ",":
        return _first(actor_of(tree, token, quoted), subject)
    if not (word.endswith(("s", "ed")) or word in ("said", "wrote", "told")):
        return subject
    return _by_word_order(tree, token, subject, quoted)


def _by_word_order(tree: Tree, token: int, subject: int | None, quoted: set[int]) -> int | None:
    """The source of a finite word of speech. `subject` is the one that the parse gives."""
    own = any(each < token and each not in quoted for each in tree.dependents(token, "nsubj"))
    if token - 1 in quoted:
        return phrase_after(tree, token) or subject
    if tree.word(token - 1) == "," and not own:
        return _first(
            _after_the_quotation(tree, token, quoted),
            _inverted(tree, token),
            opening_person(tree, token, quoted),
            subject,
        )
    if tree.tags[token] != "VERB" and tree.word(token + 1) not in (".", ":", ",", "on"):
        return None
    outdone = own and is_person(tree, subject) and not is_person(tree, token - 1)
    if _ends_a_name(tree, token - 1, quoted) and not outdone:
        return token - 1
    return _after_the_quotation(tree, token, quoted) or subject


def _first(*tokens: int | None) -> int | None:
    return next((each for each in tokens if each is not None), None)


def _adds_a_thing(tree: Tree, verb: int, quoted: set[int]) -> bool:
    """As in "Acme adds 200 jobs", but not in "It is safe, adds the mayor"."""
    inverted = tree.word(verb - 1) == "," or verb - 1 in quoted
    has_object = not quoted.issuperset(tree.dependents(verb, "obj"))
    return tree.lemma(verb) == "add" and has_object and not inverted


def _inverted(tree: Tree, verb: int) -> int | None:
    """The source in "It is safe, says the mayor", but not in "Ruiz, 40, says the mill is safe"."""
    source = phrase_after(tree, verb)
    if source is None or not (tree.word(verb) == "said" or tree.word(verb).endswith("s")):
        return None
    return None if {"AUX", "VERB"} & set(tree.tags[source + 1 : source + 2]) else source


def _after_the_quotation(tree: Tree, verb: int, quoted: set[int]) -> int | None:
    """The speaker in: “No,” Ruiz, the mayor of Lima, said."""
    before = range(verb - 1, max(tree.sentence(verb).start, verb - _FAR), -1)
    mark = next((each for each in before if each in quoted), None)
    if mark is None or tree.word(mark - 1) != "," or tree.word(verb - 1) != ",":
        return None
    return phrase_after(tree, mark)


def _ends_a_name(tree: Tree, token: int, quoted: set[int]) -> bool:
    """Whether a name ends here that is no "of Maryland" or "on Monday"."""
    if token in quoted or tree.tags[token] != "PROPN" or tree.word(token).endswith("day"):
        return False
    start = tree.sentence(token).start
    while token > start and tree.tags[token] == "PROPN":
        token -= 1
    return tree.tags[token] != "ADP" and tree.word(token - 1) not in ("of", "for", "from", "at")
