"""Two common slips of the parser that a sentence's mentions or word order give away."""

from dataclasses import replace

from graphcoref.data import Document, MentionSpan
from graphcoref.data.syntax import Syntax
from graphcoref.parsers.heads import parse_of

_OPENERS = {"after", "as", "before", "since", "until"}


def repaired(document: Document) -> Document:
    """A copy of the document, with the parse that titles, days and quotes go by."""
    syntax = Syntax(replace(document))
    tags, heads, relations = list(syntax.tags), list(syntax.heads), list(syntax.relations)
    for mention in (each for each in document.mentions or () if each.type == "person"):
        for token in syntax.tokens_of(mention):
            if is_mistagged_name(mention, syntax.document.words[token], tags[token]):
                tags[token] = "PROPN"
    for noun, opener, verb in _lost_subjects(syntax):
        heads[noun], relations[noun] = verb, "nsubj"
        heads[opener], relations[opener] = verb, "mark"
        relations[verb] = "advcl"
    parse = replace(
        parse_of(document), tags=tuple(tags), heads=tuple(heads), relations=tuple(relations)
    )
    return replace(document, parse=parse)


def is_mistagged_name(mention: MentionSpan, word: str, tag: str) -> bool:
    """As the "Young" of "Young said", which the tagger takes for an adjective."""
    return mention.type == "person" and word.istitle() and tag in ("ADJ", "ADV", "VERB", "X")


def _lost_subjects(syntax: Syntax) -> list[tuple[int, int, int]]:
    """The noun, opener and verb of each "after troops fired" that was read as "after troops"."""
    found = []
    for verb, head in enumerate(syntax.heads):
        if syntax.tags[verb] != "VERB" or syntax.relation(verb) not in ("advcl", "conj"):
            continue
        if syntax.dependents(verb, "nsubj", "cc", "mark", "aux") or syntax.word(verb)[-2:] != "ed":
            continue
        noun = verb - 1
        while syntax.relation(noun) in ("flat", "conj") and syntax.heads[noun] < noun:
            noun = syntax.heads[noun]
        beside = syntax.relation(noun) == "obl" and syntax.heads[noun] in (head, verb)
        openers = [x for x in syntax.dependents(noun, "case") if syntax.word(x) in _OPENERS]
        if beside and openers:
            found.append((noun, openers[0], verb))
    return found
