"""Words that look like a time and are none: "Theresa May", "2000 troops", "every Monday"."""

import re

from graphcoref.data.days.expressions import YEAR, Expression
from graphcoref.data.syntax import Syntax

_BEFORE_A_MONTH = {
    *("after", "and", "before", "between", "by", "during", "early", "for", "from", "in"),
    *("late", "mid", "of", "since", "through", "to", "until"),
}
_BEFORE_A_YEAR = _BEFORE_A_MONTH - {"and", "for", "to"}
# Feast days, programmes and newspapers.
_BEFORE_A_NAME = {
    "ash",
    "black",
    "bloody",
    "cyber",
    "easter",
    "good",
    "news",
    "palm",
    "super",
    "usa",
}
_AFTER_A_NAME = re.compile(
    r"[”\"]?\s(?:Times|Telegraph|Mirror|Express|Herald|Live|Football|[Ss]how)\b"
)
# The date under an embedded post is that of no event in it.
_SIGNED = re.compile(r"\(@\w+\)\s$")
_OF_ANOTHER_YEAR = re.compile(r",?\s(?:of\s)?(?:that|the\s(?:same|next|following|previous))\syear")
_BEFORE_AN_ORDINAL = {"his", "its", "my", "our", "the", "their", "very", "your"}
_ROUGH = {"than", "over", "least"}


def is_lookalike(syntax: Syntax, expression: Expression, tokens: range) -> bool:
    """Whether the words around an expression show that it names no particular time."""
    time, first, last = expression.time, tokens[0], tokens[-1]
    words, before = syntax.document.words, syntax.word(first - 1)
    if _SIGNED.search(syntax.document.text[max(expression.start - 20, 0) : expression.start]):
        return True
    if before in ("every", "each", "any") or _AFTER_A_NAME.match(
        syntax.document.text, expression.end
    ):
        return True
    if expression.modifier == "ago" or (expression.refers_back and expression.offset):
        return before in _ROUGH or abs(expression.offset) > 100
    if _OF_ANOTHER_YEAR.match(syntax.document.text, expression.end):
        return True
    if expression.unit and syntax.word(first) in ("last", "next"):
        return _is_in_a_series(syntax, first, last)
    if time.weekday is not None and before in ("first", "second", "third", "fourth", "final"):
        return syntax.word(last + 1) in ("in", "of")
    if expression.is_day:
        return before in _BEFORE_A_NAME and words[first - 1][0].isupper() and not time.day
    if time.month and not (time.year or expression.modifier or expression.unit):
        return _is_a_name(syntax, first, last)
    if time.year and not time.month:
        return _is_a_count(syntax, first)
    return False


def _is_in_a_series(syntax: Syntax, first: int, last: int) -> bool:
    """As in: his last year; in last week of May. Not as in: convicted last year of fraud."""
    if syntax.word(first - 1) in _BEFORE_AN_ORDINAL:
        return True
    return syntax.word(last + 1) == "of" and bool(syntax.dependents(last, "case", "nmod:poss"))


def _is_a_name(syntax: Syntax, first: int, last: int) -> bool:
    before, head = syntax.word(first - 1), syntax.heads[last]
    if syntax.dependents(last, "flat") or syntax.relation(last) in ("flat", "nsubj", "aux"):
        return True
    if syntax.word(last) == "may":
        return before not in ("in", "early", "late", "since", "until") and first == last
    modifies = syntax.relation(last) == "compound" and syntax.tags[head] == "NOUN"
    return not (before in _BEFORE_A_MONTH or modifies or syntax.word(first).startswith("mid"))


def _is_a_count(syntax: Syntax, token: int) -> bool:
    before, after, head = syntax.word(token - 1), syntax.word(token + 1), syntax.heads[token]
    if after in ("-", "–", "/") or before in ("-", "–"):
        return True  # a span of years
    if after in ("'s", "’s"):
        return syntax.word(token).endswith("0")  # a decade
    if before == "a" or (before in ("and", "to") and re.fullmatch(YEAR, syntax.word(token - 2))):
        return False
    if head > token and syntax.relation(token) in ("nummod", "compound", "amod", "nmod"):
        determined = syntax.dependents(head, "det", "nmod:poss")
        return syntax.word(head) != syntax.lemma(head) and not determined
    return before not in {*_BEFORE_A_YEAR, "the"}
