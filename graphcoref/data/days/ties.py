"""Which events a time is the time of."""

from collections.abc import Iterator

from graphcoref.data.days.times import Reading
from graphcoref.data.days.words import HAPPENING, PERFORMING, REPORTING, SCHEDULING
from graphcoref.data.syntax import Syntax

# With one of these, the time is a limit and the event may lie outside it.
_LIMITS = {
    *("after", "ahead", "as", "before", "between", "beyond", "by", "for", "from", "into", "like"),
    *("past", "prior", "since", "than", "through", "till", "to", "unlike", "until", "with"),
}
_AT_ONCE = {"when", "while", "as"}
_WITHIN = {"in", "during", "at"}


def tie(syntax: Syntax, readings: list[Reading], events: set[int]) -> dict[int, Reading]:
    """The time of each token that has one. `events` are the tokens of event mentions."""
    tied: dict[int, Reading | None] = {}
    for reading in readings:
        for token, limited in _governors(syntax, reading, events):
            other = tied.get(token)
            tied[token] = other if limited else _narrower(other, reading)
    queue = [token for token in tied if tied[token]]
    for token in queue:  # grows as it goes
        for other in _simultaneous(syntax, token):
            if other not in tied:
                tied[other] = tied[token]
                queue.append(other)
    return {token: reading for token, reading in tied.items() if reading}


def _narrower(first: Reading | None, second: Reading) -> Reading:
    return first if first and (first.expression.is_day or not second.expression.is_day) else second


def _governors(syntax: Syntax, reading: Reading, events: set[int]) -> Iterator[tuple[int, bool]]:
    """The words that a time modifies, each with whether it only sets a limit to it."""
    top, head = reading.top, syntax.heads[reading.top]
    if syntax.dependents(top, "cop"):  # "The vote is on Monday"
        yield from ((subject, False) for subject in syntax.dependents(top, "nsubj"))
        return
    if head < 0 or syntax.relation(top) in ("conj", "nsubj"):
        return
    if head > top and not syntax.is_clause(head) and syntax.relation(top) != "obl":
        yield head, False  # "Monday's crash"
        return
    markers = syntax.words_under(top, "case") | {syntax.word(reading.tokens[0] - 1)}
    if syntax.lemma(head) in SCHEDULING and markers & {"for", "on"}:
        yield from ((each, False) for each in _scheduled(syntax, head))
        if "for" in markers:
            return
    # "Shortly after 3 p.m. on Monday" is still on Monday.
    by_the_clock = syntax.word(reading.tokens[0])[0].isdigit() and reading.expression.is_day
    limits = _LIMITS - {"after", "before"} if by_the_clock and not reading.time.day else _LIMITS
    limited = bool(markers & limits or syntax.dependents(top, "conj"))
    # The parser often hangs a verb's time from the noun before it: "killed a man on Monday".
    while head not in events and not syntax.is_clause(head) and syntax.heads[head] >= 0:
        if "of" in markers:
            return
        head = syntax.heads[head]
    yield head, limited


def _scheduled(syntax: Syntax, verb: int) -> list[int]:
    modified = [syntax.heads[verb]] if syntax.relation(verb) == "acl" else []
    return syntax.dependents(verb, "obj") or syntax.dependents(verb, "nsubj") or modified


def _simultaneous(syntax: Syntax, token: int) -> Iterator[int]:
    """The neighbours in the tree that happen when this word does."""
    head = syntax.heads[token]
    if head >= 0 and _at_once(syntax, head, token, upward=True):
        yield head
    for dependent in syntax.dependents(token, "conj", "advcl", "xcomp", "nsubj", "obj", "obl"):
        if _at_once(syntax, token, dependent, upward=False):
            yield dependent


def _at_once(syntax: Syntax, head: int, dependent: int, *, upward: bool) -> bool:
    relation, verb = syntax.relation(dependent), syntax.lemma(head)
    markers = syntax.words_under(dependent, "mark", "advmod", "case")
    if relation == "conj":  # "shot and killed"
        alike = syntax.tags[head] == syntax.tags[dependent] == "VERB"
        apart = markers & {"later", "since", "previously", "earlier", "now", "still"}
        own = syntax.words_under(dependent, "aux") - {"was", "were"}
        return alike and not (apart or own) and syntax.words_under(dependent, "cc") <= {"and"}
    if relation == "advcl":  # "died when it fell", "struck, killing two"
        if syntax.words_under(dependent, "aux") - {"was", "were"}:
            return False
        if syntax.word(dependent).endswith("ing") and not syntax.dependents(dependent, "mark"):
            return True
        return bool(markers & _AT_ONCE) and syntax.tags[dependent] == "VERB"
    if relation == "xcomp":  # "began shooting", "was found dead"
        return "to" not in markers and verb not in REPORTING
    if relation == "nsubj":
        return verb in (PERFORMING if syntax.relations[dependent] == "nsubj:pass" else HAPPENING)
    if relation == "obj":
        return verb in PERFORMING
    return relation == "obl" and bool(markers & _WITHIN)  # "died in a crash"
