"""Which events a time is the time of."""

import re
from collections.abc import Iterator

from graphcoref.data.days.times import Reading
from graphcoref.data.days.together import simultaneous
from graphcoref.data.days.words import SCHEDULING
from graphcoref.data.syntax import Syntax

# With one of these, the time is a limit and the event may lie outside it.
_LIMITS = {
    *("after", "ahead", "as", "before", "between", "beyond", "by", "for", "from", "into", "like"),
    *("past", "prior", "since", "than", "through", "till", "to", "unlike", "until", "with"),
}
_COMPARED = re.compile(r"\b(from|than) \W* ?\d")  # "fell to 7% from 8% in May"
_AUXILIARIES = {"are", "has", "have", "is", "was", "were", "will"}
_ANOTHER_TIME = {"after", "following", "for", "of", "over"}


def tie(syntax: Syntax, readings: list[Reading], events: set[int]) -> dict[int, Reading]:
    """The time of each token that has one. `events` are the tokens of event mentions."""
    tied: dict[int, Reading | None] = {}
    for reading in readings:
        following = [(verb, False) for verb in _following_verbs(syntax, reading)]
        for token, limited in (*_governors(syntax, reading, events), *following):
            known = tied.get(token)
            tied[token] = known if limited else _narrower(known, reading)
    queue = [token for token in tied if tied[token]]
    for token in queue:  # grows as it goes
        for other in simultaneous(syntax, token):
            if other not in tied:
                tied[other] = tied[token]
                queue.append(other)
    return {token: reading for token, reading in tied.items() if reading}


def _narrower(first: Reading | None, second: Reading) -> Reading:
    return first if first and (first.expression.is_day or not second.expression.is_day) else second


def _governors(syntax: Syntax, reading: Reading, events: set[int]) -> Iterator[tuple[int, bool]]:
    """The words that a time modifies, each with whether it only sets a limit to it."""
    top, head = reading.top, syntax.heads[reading.top]
    if reading.speech is not None and reading.speech != head:
        yield reading.speech, False
        return
    if syntax.dependents(top, "cop"):  # "The vote is on Monday"
        yield from ((subject, False) for subject in syntax.dependents(top, "nsubj"))
        return
    if head < 0 or syntax.relation(top) in ("conj", "nsubj"):
        return
    if head > top and not syntax.is_clause(head) and syntax.relation(top) != "obl":
        yield head, False  # "Monday's crash"
        return
    if syntax.word(reading.tokens[0] - 1) in ("a", "the") and not reading.expression.unit:
        following = range(reading.tokens[-1] + 1, reading.tokens[-1] + 3)
        yield from [(token, False) for token in following if token in events][:1]
        return
    markers = syntax.words_under(top, "case") | {syntax.word(reading.tokens[0] - 1)}
    if syntax.lemma(head) in SCHEDULING and markers & {"for", "on"}:
        yield from ((each, False) for each in _scheduled(syntax, head))
        if "for" in markers:
            return
    # "Shortly after 3 p.m. on Monday" is still on Monday.
    by_the_clock = syntax.word(reading.tokens[0])[0].isdigit() and reading.expression.is_day
    by_the_clock &= not reading.expression.time.day
    limits = _LIMITS - {"after", "before"} if by_the_clock else _LIMITS
    limited = bool(markers & limits or syntax.dependents(top, "conj"))
    before = [syntax.word(token) for token in range(reading.tokens[0] - 5, reading.tokens[0])]
    if _COMPARED.search(" ".join(before)):
        return
    # The parser often hangs a verb's time from the noun before it: "killed a man on Monday".
    while head not in events and not syntax.is_clause(head) and syntax.heads[head] >= 0:
        if "of" in markers:
            return
        head = syntax.heads[head]
    # "Convicted of killing two men in 2011" dates the killing. With a noun there, it may be either.
    nearer = [
        token
        for token in range(head + 1, reading.tokens[0])
        if token in events and syntax.words_under(token, "mark", "case") & _ANOTHER_TIME
    ]
    if not nearer or not syntax.is_clause(head):
        yield head, limited
    elif syntax.is_clause(nearer[-1]):
        yield nearer[-1], limited


def _following_verbs(syntax: Syntax, reading: Reading) -> Iterator[int]:
    """Verbs that word order ties to a time, wherever the parser has hung it."""
    after, when = reading.tokens[-1] + 1, reading.tokens[-1] + 2
    # "Shut until Monday, when a crew came". Without the comma it may be a question.
    if syntax.word(after) == "," and syntax.word(when) == "when" and syntax.heads[when] > when:
        yield syntax.heads[when]
    # "Was last night being questioned"
    verb = after + (syntax.word(after) in ("been", "being"))
    interrupts = syntax.word(reading.tokens[0] - 1) in _AUXILIARIES and syntax.word(verb)
    if interrupts and syntax.tags[verb] == "VERB" and syntax.relation(verb) not in ("amod", "case"):
        yield verb


def _scheduled(syntax: Syntax, verb: int) -> list[int]:
    modified = [syntax.heads[verb]] if syntax.relation(verb) == "acl" else []
    return syntax.dependents(verb, "obj") or syntax.dependents(verb, "nsubj") or modified
