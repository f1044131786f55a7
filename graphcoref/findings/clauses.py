"""The short clause in which a sentence tells of an event.

Words are only ever left out, and never those that govern the event: its auxiliaries, a negation,
or the "declined to" and "denied that" above it.
"""

from collections.abc import Iterator

from graphcoref.findings.governors import Reach
from graphcoref.findings.slips import before_an_aside, mended, without_dateline
from graphcoref.findings.tree import CORE, Tree
from graphcoref.findings.words import CONDITIONS, PASSING_TIMES, RELATIVES, SPEECH

SHORT = 12  # words
SHORT_WITH_FIGURE = 17

_ASIDES = {"appos", "discourse", "dislocated", "list", "orphan", "parataxis", "vocative"}
_ADJUNCTS = {"acl", "advcl", "advmod", "nmod", "obl"}
_NEARBY = {"last", "next", "this"}
_BREAKS = {",", ";", ":", "(", ")", "[", "]", "--", "—", "–"}


def clause_words(tree: Tree, reach: Reach) -> list[int]:
    """The tokens to keep, in order and without punctuation."""
    negated = any(map(tree.is_negated, reach.path))
    kept = sorted(_kept(tree, reach, negated=negated))
    if reach.phrase:  # as after "minutes before"
        opening = [each for each in tree.dependents(reach.top, "case", "cop") if each < reach.top]
        kept = [each for each in kept if each > max(opening, default=-1) or each in reach.path]
    kept = before_an_aside(tree, kept, reach)
    # "Did not die in the fire" is not "did not die".
    kept = (kept if negated else _shortened(tree, kept, reach)) or [reach.trigger]
    return without_dateline(tree, mended(tree, kept, reach), reach)


def _kept(tree: Tree, reach: Reach, *, negated: bool) -> Iterator[int]:
    waiting = [reach.top]
    for token in waiting:  # grows as it goes
        children = tree.children(token)
        if token in reach.skipped:
            waiting += [x for x in children if x in reach.path or tree.relation(x) == "nsubj"]
            continue
        if tree.is_word(token) or tree.relation(token) == "case":
            yield token
        waiting += [
            child
            for child in children
            if child in reach.path or _belongs(tree, child, reach, negated=negated)
        ]


def _belongs(tree: Tree, token: int, reach: Reach, *, negated: bool) -> bool:
    head, relation = tree.heads[token], tree.relation(token)
    if relation == "cc":
        joins = head != reach.top and tree.heads[head] not in reach.skipped
        return joins or tree.word(token) == "nor"
    if relation in ("mark", "case") and head == reach.top:
        marks = reach.marked if relation == "mark" else not reach.phrase  # "was in Lima"
        return tree.word(token) in CONDITIONS or marks or token > head
    if relation == "advmod" and tree.word(token) == "when" and head == reach.top:
        return reach.marked
    if relation == "nsubj" and tree.word(token) in RELATIVES and reach.unwrapped == head:
        return False
    if reach.phrase and head == reach.top and relation in ("conj", "appos"):
        return token < reach.trigger and bool(tree.dependents(head, "conj"))  # whose "who" is it?
    if relation in _ASIDES:
        return _is_bound_name(tree, token) or (head == reach.top and _is_doubt(tree, token))
    if head == reach.top and reach.phrase and relation in (*CORE, "obl", "advcl", "advmod"):
        return False
    if relation == "advcl" and reach.phrase and "that" in tree.words_under(token, "mark"):
        return (
            tree.is_hedge(head) or tree.lemma(head) in SPEECH
        )  # not "an interview printed today that"
    if relation == "conj":
        if tree.is_clause(token):
            return token == head + 2  # "shot and killed Lund"
        return token < reach.trigger or _is_plain_conjunct(tree, token)
    if relation not in _ADJUNCTS or tree.relations[token] == "nmod:poss":
        return True
    if tree.words_under(token, "mark") & {"if", "unless"} or (
        relation == "advmod" and tree.is_hedge(token)
    ):
        return True
    if _is_set_off(tree, token) or (_is_passing_time(tree, token) and not negated):
        return False
    if token < head:
        opening = min(tree.dependents(head, *CORE), default=0)
        return token > opening or head != reach.top
    governs = head in reach.path and head != reach.trigger and tree.is_clause(head)
    return not governs or negated or (relation != "advcl" and token < reach.trigger)


def _is_plain_conjunct(tree: Tree, noun: int) -> bool:
    """The parser often joins "Lund" to "Acme" in "Ruiz sued Acme and Lund resigned"."""
    first, words = tree.heads[noun], list(filter(tree.is_word, tree.subtree(noun))) or [noun]
    paired = tree.words_under(first, "case", "cc") & {"between", "both", "either", "neither"}
    if paired or tree.relation(first) == "nsubj":
        return True
    after = words[-1] + 1
    goes_on = after in tree.sentence(noun) and tree.tags[after] in ("ADJ", "ADV", "AUX", "VERB")
    return len(words) <= 4 and not goes_on and not tree.dependents(first, "appos")


def _is_bound_name(tree: Tree, token: int) -> bool:
    """As in "union leader Tomas Ferreby"."""
    named = tree.relation(token) == "appos" and tree.tags[token] == "PROPN"
    return named and not _is_set_off(tree, token)


def _is_doubt(tree: Tree, token: int) -> bool:
    """As in "Lund took it, the lawsuit alleges"."""
    return tree.lemma(token) in SPEECH and tree.is_hedge(token)


def _is_set_off(tree: Tree, token: int) -> bool:
    words = list(filter(tree.is_word, tree.subtree(token))) or [token]
    beside = words[0] - 1 if token > tree.heads[token] else words[-1] + 1
    return tree.word(beside) in _BREAKS or tree.word(words[0]) == "according"


def _is_passing_time(tree: Tree, token: int) -> bool:
    if tree.words_under(token, "case") - {"on", "over", "in"}:
        return False
    if tree.relations[tree.heads[token]] == "acl":  # "an interview published Sunday"
        return False
    if tree.word(token) in ("early", "earlier", "late", "later"):
        after = {tree.word(token + step) for step in (1, 2)}
        return bool(after & PASSING_TIMES) or tree.word(token + 1) in _NEARBY
    relative = tree.words_under(token, "det", "amod") & _NEARBY
    span = tree.word(token) in ("week", "month", "year")
    return tree.word(token) in PASSING_TIMES or bool(relative and span)


def _shortened(tree: Tree, kept: list[int], reach: Reach) -> list[int]:
    """Drops phrases from the end. The first after the trigger stays, and a figure if it can."""
    if len(kept) <= SHORT:
        return kept
    first = next((token for token in kept if token > max(reach.path)), kept[-1])
    phrases = [tree.subtree(token) for token in kept if token > first and _can_go(tree, token)]
    for phrase in sorted(phrases, reverse=True):
        rest = [token for token in kept if token < phrase[0]]
        cut = kept[len(rest) :]
        figure = any(tree.tags[token] == "NUM" for token in cut)
        if len(kept) <= (SHORT_WITH_FIGURE if figure else SHORT) or phrase[0] <= first:
            break
        if cut and set(cut) <= set(phrase) and not _is_needed(tree, rest, cut):
            kept = rest
    return kept


def _is_needed(tree: Tree, rest: list[int], cut: list[int]) -> bool:
    """As a condition is, or the "to 7" of "fell from 9 to 7"."""
    ends_a_range = tree.word(cut[0]) == "to" and "from" in map(tree.word, rest)
    dangles = tree.tags[rest[-1]] in ("VERB", "ADJ", "ADP", "ADV")
    return ends_a_range or dangles or not CONDITIONS.isdisjoint(map(tree.word, cut))


def _can_go(tree: Tree, token: int) -> bool:
    marker = tree.words_under(token, "case", "mark")
    if tree.relations[token] == "nmod:poss" or marker & {"as", "into", "of", "than"}:
        return False
    return tree.relation(token) in ("acl", "advcl", "nmod", "obl")
