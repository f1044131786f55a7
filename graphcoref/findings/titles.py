"""The title that one mention offers for its event, and how well that reads."""

from collections.abc import Mapping
from typing import NamedTuple

from graphcoref.findings.clauses import clause_words
from graphcoref.findings.flaws import count_flaws
from graphcoref.findings.governors import Reach, clause_reach
from graphcoref.findings.tree import Tree
from graphcoref.findings.wording import spell
from graphcoref.findings.words import DENIALS, NEGATIONS, POINTING, SPEAKING, SPEECH
from graphcoref.parsers.lexicon import HAPPENING_VERBS, LIGHT_VERBS

BARE = 3  # words
HEADLINE = 22  # words


class Referent(NamedTuple):
    """The chain that a token refers to, and what a title has in its place, if anything."""

    chain: str
    text: str | None


class Title(NamedTuple):
    """One mention's offer of a title."""

    text: str
    flaws: float  # 0 for a short, whole clause that needs no context
    hedged: bool  # its words show that the event is denied, doubted or planned
    negated: bool  # they show the first of these
    phrase: bool  # it is a noun phrase, and so asserts nothing
    personal: bool  # it has an "I" or a "we"
    sourced: bool  # it says whose words it gives


def offer_title(
    tree: Tree, trigger: int, status: str | None, referents: Mapping[int, Referent]
) -> Title:
    """A mention's clause. A noun has only its phrase, unless the clause tells or doubts it."""
    clause = clause_reach(tree, trigger)
    if tree.is_headline(trigger):
        # Headlines parse badly, and their source may stand before a colon: they stay whole.
        words = list(filter(tree.is_word, tree.sentence(trigger)))
        if trigger in words and len(words) <= HEADLINE:
            names = _names(tree, words, referents)
            title = _spelled(tree, clause, words, 2.5 + (len(clause.path) > 1), names)
            return title._replace(sourced=not title.personal)
    title = _title(tree, clause, referents)
    if status in ("uncertain", "planned") and "to" in tree.words_under(trigger, "mark"):
        return title._replace(hedged=True)  # "is set to sign", "ordered them to sign"
    if tree.tags[trigger] not in ("NOUN", "PROPN") or len(clause.path) == 1:
        return title
    if _is_doubted(tree, clause, status):
        return title
    phrase = _title(tree, Reach((trigger,), phrase=True), referents)
    if len(clause.path) == 2 and _only_happens(tree, trigger):
        return min(title, phrase, key=lambda each: each.flaws)
    if len(phrase.text.split()) < BARE:  # "the talks" needs its clause, though that is of more
        return title._replace(flaws=title.flaws + 3)
    return phrase


def _is_doubted(tree: Tree, clause: Reach, status: str | None) -> bool:
    """Whether a noun needs its clause. "May review the sale" leaves no doubt about the sale."""
    above = clause.path[1:]
    if status is None and tree.words_under(clause.trigger, "det") & {"the", "this"}:
        return any(tree.is_negated(each) or tree.lemma(each) in DENIALS for each in above)
    if status == "stated":
        return _is_withheld(tree, clause.trigger)
    return any(map(tree.is_hedged, above))


def _is_withheld(tree: Tree, noun: int) -> bool:
    """As in "did not bring charges", whatever status the model gave the noun."""
    definite = tree.words_under(noun, "det", "nmod:poss") - {"a", "an", "any"}
    return tree.relation(noun) == "obj" and tree.is_negated(tree.heads[noun]) and not definite


def _only_happens(tree: Tree, noun: int) -> bool:
    """As in "violence erupted" and "Acme made an offer"."""
    verbs = {"nsubj": HAPPENING_VERBS, "obj": LIGHT_VERBS - {"announce"}}
    return tree.lemma(tree.heads[noun]) in verbs.get(tree.relation(noun), ())


def _title(tree: Tree, reach: Reach, referents: Mapping[int, Referent]) -> Title:
    words = clause_words(tree, reach)
    names = _names(tree, words, referents)
    return _spelled(tree, reach, words, count_flaws(tree, reach, words, names), names)


def _spelled(
    tree: Tree, reach: Reach, words: list[int], flaws: float, names: Mapping[int, str]
) -> Title:
    asked = tree.heads[reach.top] < 0 and "?" in map(tree.word, tree.sentence(reach.top)[-2:])
    personal = any(tree.word(each) in SPEAKING and tree.tags[each] == "PRON" for each in words)
    return Title(
        text=spell(tree, words, reach.trigger, names) + "?" * asked,
        flaws=flaws + 1.5 * personal + 2 * asked,
        hedged=asked or reach.marked or any(map(tree.is_hedge, words)),
        negated=any(tree.word(each) in NEGATIONS or tree.lemma(each) in DENIALS for each in words),
        phrase=reach.phrase and reach.unwrapped is None,
        personal=personal,
        sourced=len(reach.path) > 1 and tree.lemma(reach.top) in SPEECH,
    )


def _names(tree: Tree, words: list[int], referents: Mapping[int, Referent]) -> dict[int, str]:
    """Other text for some tokens. A pronoun stays if the title has named its referent."""
    names, seen = {}, set()
    for token in filter(referents.__contains__, words):
        chain, text = referents[token]
        pronoun = tree.word(token) in POINTING
        if text is not None and not (pronoun and chain in seen):
            names[token] = text
        seen.add(chain)
    return names
