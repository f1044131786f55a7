"""The words that attribute something to a source: "Ruiz said", "according to the police"."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from graphcoref.findings.tree import Tree
from graphcoref.findings.words import RELATIVES, SPEECH, SPEECH_NOUNS
from graphcoref.parsers.heads import name_end

_NOUNS = ("NOUN", "PROPN")
_FAR = 30  # tokens between a quotation and its word of speech
_REACH = 4  # how many clauses up a missing subject is sought


class Cue(NamedTuple):
    """A word of speech, and the token of who speaks."""

    token: int
    source: int


def find_cues(tree: Tree, tokens: range, quoted: set[int]) -> Iterator[Cue]:
    """The cues among some tokens, outside quotation marks."""
    for token in tokens:
        if token not in quoted and (source := _source(tree, token, quoted)) is not None:
            yield Cue(token, source)


def subject_of(tree: Tree, verb: int, quoted: set[int]) -> int | None:
    """A verb's own subject, or that of the clause that it goes on from."""
    for _ in range(_REACH):
        head, own = tree.heads[verb], tree.dependents(verb, "obl:agent")
        own = own or [each for each in tree.dependents(verb, "nsubj") if each not in quoted]
        if own and tree.word(own[-1]) not in RELATIVES:
            return None if tree.relations[own[-1]] == "nsubj:pass" else own[-1]
        if head < 0 or head in quoted:
            return None
        if tree.relation(verb) == "acl" and tree.lemma(head) not in SPEECH_NOUNS:
            return head
        if owners := tree.dependents(head, "nmod:poss"):  # "his statement saying"
            return owners[0]
        verb = head
    return None


def entity_at(tree: Tree, token: int, entities: Mapping[int, int]) -> int | None:
    """The mention that a source's token stands for, a name before a description."""
    beside = [token, *tree.dependents(token, "flat", "appos")]
    if tree.relation(token) == "appos":
        beside.append(tree.heads[token])
    if tree.lemma(token) in SPEECH_NOUNS:
        beside = tree.dependents(token, "nmod:poss") + beside
    ends = [_name_end(tree, each) for each in beside]
    named = [each for each in ends if tree.tags[each] == "PROPN"]
    return next((entities[each] for each in named + beside if each in entities), None)


def _name_end(tree: Tree, token: int) -> int:
    """Also across a title, as in "BNY Mellon strategist Liz Young"."""
    end = name_end(tree.document, token)
    titled = end + 2 in tree.sentence(end) and tree.tags[end + 1 : end + 3] == _NOUNS
    return name_end(tree.document, end + 1) if titled else end


def _source(tree: Tree, token: int, quoted: set[int]) -> int | None:
    """The word order around a quotation is surer than the parse, so it comes first."""
    if tree.word(token) == "according" and tree.word(token + 1) == "to":
        return _phrase_from(tree, token + 2)
    if tree.lemma(token) in SPEECH_NOUNS and tree.tags[token] == "NOUN":
        return next(iter(tree.dependents(token, "nmod:poss")), None)
    word = tree.word(token)
    if SPEECH.isdisjoint((tree.lemma(token), word.removesuffix("s"))):
        return None
    if word == "saying" and tree.word(token - 1) == "as":  # "quoted Ruiz as saying"
        return next(iter(tree.dependents(tree.heads[token], "obj", "nsubj:pass")), None)
    subject = subject_of(tree, token, quoted) if tree.tags[token] == "VERB" else None
    if not (word.endswith(("s", "ed")) or word in ("said", "wrote", "told")):
        return subject
    own = any(each < token and each not in quoted for each in tree.dependents(token, "nsubj"))
    if token - 1 in quoted or (tree.word(token - 1) == "," and word[:2] == "sa" and not own):
        return _after_the_quotation(tree, token, quoted) or _phrase_from(tree, token + 1) or subject
    if tree.tags[token] != "VERB" and tree.word(token + 1) not in (".", ":", ",", "on"):
        return None
    if _ends_a_name(tree, token - 1, quoted):
        return token - 1
    return _after_the_quotation(tree, token, quoted) or subject


def _after_the_quotation(tree: Tree, verb: int, quoted: set[int]) -> int | None:
    """The speaker in: “No,” Ruiz, the mayor of Lima, said."""
    before = range(verb - 1, max(tree.sentence(verb).start, verb - _FAR), -1)
    mark = next((each for each in before if each in quoted), None)
    if mark is None or tree.word(mark - 1) != "," or tree.word(verb - 1) != ",":
        return None
    return _phrase_from(tree, mark + 1)


def _ends_a_name(tree: Tree, token: int, quoted: set[int]) -> bool:
    """Whether a name ends here that is no "of Maryland" or "on Monday"."""
    if token in quoted or tree.tags[token] != "PROPN" or tree.word(token).endswith("day"):
        return False
    start = tree.sentence(token).start
    while token > start and tree.tags[token] == "PROPN":
        token -= 1
    return tree.tags[token] != "ADP" and tree.word(token - 1) not in ("of", "for", "from", "at")


def _phrase_from(tree: Tree, first: int) -> int | None:
    """The last noun of the noun phrase that starts at a token, if one does."""
    found = None
    for token in range(first, tree.sentence(first - 1).stop):
        tag, word = tree.tags[token], tree.word(token)
        if tag in _NOUNS and not word.endswith("day"):
            found = token
        elif not (tag in ("ADJ", "NUM", "PART") or word == "-" or (tag == "DET" and not found)):
            break
    return found
