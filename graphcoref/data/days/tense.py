"""Whether a time lies before or after the day of writing, by the verb that it goes with."""

from enum import IntEnum

from graphcoref.data.dates import WEEKDAYS
from graphcoref.data.syntax import Syntax


class Tense(IntEnum):
    """The direction in which to look for a day."""

    PAST = -1
    UNKNOWN = 0
    FUTURE = 1


_FUTURE_AUXILIARIES = {"will", "'ll", "’ll", "wo", "shall", "could", "may", "might"}
_PAST_AUXILIARIES = {"was", "were", "had", "did", "has", "have", "'ve", "’ve", "been"}
_PLANNING = {
    *("aim", "be", "due", "expect", "go", "hope", "intend", "likely", "plan", "poise", "poised"),
    *("prepare", "promise", "ready", "schedule", "set", "slate", "threaten", "vow", "want"),
}
_ON_THE_WAY = {"coming", "going", "heading", "leaving", "traveling", "travelling", "visiting"}
_DOING = {
    *("able", "appear", "attempt", "begin", "continue", "decline"),
    *("fail", "manage", "refuse", "try", "unable"),
}
_PUTTING_OFF = {"adjourn", "defer", "postpone", "remand", "reschedule"}
_UNCHANGED_IN_THE_PAST = {"beat", "cut", "hit", "hurt", "let", "put", "quit", "set", "shut"}
_LOOKING_AHEAD = {"ahead", "before", "by", "for", "till", "to", "toward", "towards", "until"}


def tense_of(syntax: Syntax, clause: int) -> Tense:
    """The tense of a clause. One without its own takes that of the clause that it hangs from."""
    auxiliaries = syntax.words_under(clause, "aux", "cop")
    head, word, lemma = syntax.heads[clause], syntax.word(clause), syntax.lemma(clause)
    if auxiliaries & _FUTURE_AUXILIARIES:
        return Tense.UNKNOWN if "have" in auxiliaries else Tense.FUTURE
    if "to" in syntax.words_under(clause, "mark"):
        if head < 0:
            return Tense.FUTURE  # a headline
        if syntax.lemma(head) in _PLANNING and tense_of(syntax, head) != Tense.PAST:
            return Tense.FUTURE
        # "Failed to launch on Monday" is past, and "flew there to speak on Monday" may not be.
        done = syntax.relation(clause) == "xcomp" and syntax.lemma(head) in _DOING
        return tense_of(syntax, head) if done else Tense.UNKNOWN
    if auxiliaries == {"being"} and head >= 0:
        return tense_of(syntax, head)
    if word in _ON_THE_WAY and auxiliaries and not auxiliaries & _PAST_AUXILIARIES:
        return Tense.FUTURE
    if "would" in auxiliaries:
        return Tense.UNKNOWN
    if auxiliaries:
        return Tense.PAST if auxiliaries & _PAST_AUXILIARIES else Tense.UNKNOWN
    if syntax.relation(clause) == "conj" and not syntax.dependents(clause, "nsubj"):
        return tense_of(syntax, head)
    if word.endswith("ing"):
        follows = syntax.relation(clause) in ("advcl", "xcomp") and syntax.is_clause(head)
        return tense_of(syntax, head) if follows else Tense.UNKNOWN
    if lemma in ("schedule", "expect", "slate", "plan") and not syntax.dependents(clause, "nsubj"):
        return Tense.FUTURE
    inflected = word not in (lemma, "am", "are", "'re", "’re") and (
        word == "was" or word[-1] != "s"
    )
    return Tense.PAST if inflected or word in _UNCHANGED_IN_THE_PAST else Tense.UNKNOWN


def tense_at(syntax: Syntax, token: int) -> tuple[Tense, bool]:
    """The tense around a time's top word, and whether the time is that very clause's.

    In "He spoke of Monday's vote" it is not, and the vote may be yet to come. In "The victims of
    Monday's crash will be buried", the tense says nothing at all.
    """
    if {"back", "since"} & {syntax.word(token - 2), *syntax.words_under(token, "advmod", "case")}:
        return Tense.PAST, True
    if _is_put_off_until(syntax, token):
        return Tense.FUTURE, True
    own, ahead = True, False
    while not syntax.is_clause(token) and syntax.heads[token] >= 0:
        markers = syntax.words_under(token, "case") | (
            {syntax.word(syntax.heads[token])} & {"ahead"}
        )
        ahead |= bool(markers & _LOOKING_AHEAD)
        token = syntax.heads[token]
        own &= syntax.is_clause(token)
    if not syntax.is_clause(token):
        return Tense.UNKNOWN, False
    tense = tense_of(syntax, token)
    if not tense and syntax.word(token).endswith("ing") and not syntax.dependents(token, "aux"):
        head = syntax.heads[token]  # "Photos of Ruiz visiting on Monday were shown"
        tense, own = tense_at(syntax, head)[0] if head >= 0 else tense, False
    if syntax.lemma(token) in _PLANNING - {"be", "go"} and (ahead or tense != Tense.PAST):
        return Tense.FUTURE, own
    if tense == (Tense.PAST if ahead else Tense.FUTURE) and (ahead or not own):
        return Tense.UNKNOWN, False
    return tense, own


def _is_put_off_until(syntax: Syntax, token: int) -> bool:
    """As in: was adjourned until Monday. A month in that place may well be over."""
    verb, markers = syntax.heads[token], syntax.words_under(token, "case")
    if syntax.word(token) not in WEEKDAYS or not markers & {"for", "till", "to", "until"}:
        return False
    return syntax.lemma(verb) in _PUTTING_OFF and "had" not in syntax.words_under(verb, "aux")
