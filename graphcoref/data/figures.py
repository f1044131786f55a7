"""The numbers in an event's roles: how many died, what was paid."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from graphcoref.data.days.calendar import MONTHS
from graphcoref.data.days.words import REPORTING
from graphcoref.data.documents import Document
from graphcoref.data.numbers import NUMBER, read_number
from graphcoref.data.syntax import Syntax


class Figure(NamedTuple):
    """A number with what it counts, in the plural: 12 "people", 2.4e9 "dollars", 4 "percent"."""

    value: int | float
    of: str
    bound: str = ""  # "at least", "at most" or "about"


_NUMBER = re.compile(rf"(?<![\w.,:/]){NUMBER}(?![:/]\d)", re.IGNORECASE)
_CURRENCIES = {"$": "dollars", "£": "pounds", "€": "euros", "¥": "yen"}
_PERCENT = re.compile(r"\s?%|[\s-]per\s?cent\b")
_MAGNITUDE = re.compile(r" ?-? ?magnitude\b", re.IGNORECASE)
_BOUNDS = {
    "at least": re.compile(r"(at least|more than|over|upwards of)\s\W?$", re.IGNORECASE),
    "at most": re.compile(r"(up to|as many as|as much as|(less|fewer) than)\s\W?$", re.IGNORECASE),
    "about": re.compile(
        r"\b(about|around|nearly|almost|some|roughly|approximately|estimated)\s\W?$", re.IGNORECASE
    ),
}
_TIMES = {
    *(
        "second",
        "minute",
        "hour",
        "day",
        "night",
        "week",
        "month",
        "year",
        "decade",
        "century",
        "time",
    ),
    *("a.m.", "p.m.", "a.m", "p.m", "am", "pm", "o'clock", *MONTHS),
}
# What a bare number counts in "12 were killed".
_HARM = {"arrest", "dead", "die", "hurt", "injure", "injured", "kill", "missing", "shoot", "wound"}
# A number after one of these is a part of the event's own figure, or one to compare it with.
_BESIDE = {"after", "among", "before", "compared", "from", "including", "like", "since", "than"}
_IRREGULAR = {"person": "people", "man": "men", "woman": "women", "child": "children"}
_ROLES = {"nsubj", "obj", "iobj", "obl", "nmod", "compound", "conj", "xcomp", "amod"}


def mention_figures(document: Document) -> list[tuple[Figure, ...]]:
    """For each mention of a parsed document, its figures. Only events have any."""
    syntax, mentions = Syntax(document), document.mentions or ()
    events = {
        token: position
        for position, mention in enumerate(mentions)
        if mention.kind == "event"
        for token in syntax.tokens_of(mention)
    }
    figures: list[tuple[Figure, ...]] = [()] * len(mentions)
    for figure, token in _figures(syntax):
        for event in _events_of(syntax, token, events):
            if figure not in figures[events[event]]:
                figures[events[event]] += (figure,)
    return figures


def _figures(syntax: Syntax) -> Iterator[tuple[Figure, int]]:
    """Each number that counts or measures something, with the token at the top of its phrase."""
    document, text = syntax.document, syntax.document.text
    for match in _NUMBER.finditer(text):
        tokens = document.tokens_between(*match.span())
        if tokens and (counted := _counted(syntax, match, tokens)):
            of, top = counted
            lead = text[max(match.start() - 20, 0) : match.start()]
            bound = next((name for name, words in _BOUNDS.items() if words.search(lead)), "")
            # Neither "edged up to 8%" nor "news about two programs" has a bound.
            rises = of == "percent" and lead.endswith("up to ")
            topic = bound == "about" and "about" in syntax.words_under(top, "case")
            yield Figure(read_number(match[0]), of, "" if rises or topic else bound), top


def _counted(syntax: Syntax, match: re.Match[str], tokens: range) -> tuple[str, int] | None:
    """What a number counts, and the token of that. A date, an age or a label counts nothing."""
    top = next(token for token in reversed(tokens) if syntax.heads[token] not in tokens)
    head, text = syntax.heads[top], match.string
    unit = _CURRENCIES.get(text[match.start() - 1 : match.start()])
    if unit or _PERCENT.match(text, match.end()):
        signed = syntax.word(head) in ("%", "percent", "cent", *_CURRENCIES)
        return unit or "percent", head if signed else top
    if head < 0 or re.fullmatch(r"(19|20)\d\d", match[0]):
        return None
    before = syntax.word(tokens[0] - 1 - (syntax.word(tokens[0] - 1) in ("-", "of")))
    if before == "magnitude" or _MAGNITUDE.match(text, match.end()):
        return "magnitude", top
    if _is_label(syntax, tokens):
        return None
    if syntax.relation(top) == "nummod" and head > top:
        noun = syntax.lemma(head)
        if noun in _TIMES or syntax.tags[head] not in ("NOUN", "PROPN"):
            return None
        harmed = syntax.heads[head] >= 0 and syntax.lemma(syntax.heads[head]) in _HARM
        if read_number(match[0]) == 1:  # "one thing" is seldom a count
            return (_plural(noun), head) if harmed else None
        if noun in ("other", "others"):
            return ("people", head) if harmed else None
        return (syntax.word(head), head) if syntax.word(head) != noun or noun == "people" else None
    if syntax.lemma(head) in _HARM and _is_bare(syntax, top, match):
        return "people", top
    if "toll" in syntax.words_under(head, "nsubj") and syntax.relation(top) == "obl":
        return "people", top
    return None


def _is_bare(syntax: Syntax, top: int, match: re.Match[str]) -> bool:
    """Whether a number is a whole subject or object, and no age set off by commas."""
    set_off = match.string[match.start() - 2 : match.start()] == ", " and match[0].isdigit()
    whole = syntax.relation(top) in ("nsubj", "obj", "obl", "nummod", "xcomp")
    return whole and not set_off and syntax.word(top - 1) not in ("at", "in", "on", "of", "aged")


def _is_label(syntax: Syntax, tokens: range) -> bool:
    """As in "Flight 302" and "March 4", but not in "On Monday 12 people died"."""
    before = tokens[0] - 1
    named = before >= 0 and syntax.tags[before] == "PROPN" and syntax.word(tokens[0]).isdigit()
    return syntax.word(before) == "-" or (named and not syntax.word(before).endswith("day"))


def _plural(noun: str) -> str:
    if noun in _IRREGULAR:
        return _IRREGULAR[noun]
    return re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(s|x|ch|sh)$", r"\1e", noun)) + "s"


def _events_of(syntax: Syntax, token: int, events: dict[int, int]) -> list[int]:
    """The event that a counted thing takes part in, and those that share it as their subject."""
    own = [token] if token in events else []  # "three arrests"
    clauses = syntax.dependents(token, "acl")  # "12 people killed in the blast"
    own = own or [each for each in clauses if each in events and syntax.lemma(each) in _HARM]
    for _ in range(3):
        head, relation = syntax.heads[token], syntax.relation(token)
        if head < 0 or (relation not in _ROLES and syntax.tags[token] not in ("NUM", "SYM")):
            break
        if syntax.words_under(token, "case") & _BESIDE or syntax.lemma(head) in REPORTING:
            break
        if head in events:
            sharing = syntax.dependents(head, "conj") if relation == "nsubj" else []
            verbs = [each for each in sharing if not syntax.dependents(each, "nsubj")]
            return [*own, head, *(verb for verb in verbs if verb in events)]
        if syntax.is_clause(head):
            break
        token = head
    return own
