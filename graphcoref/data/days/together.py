"""Which neighbours in a sentence's tree happen at the same time."""

from collections.abc import Callable, Iterator

from graphcoref.data.days.tense import tense_of
from graphcoref.data.days.words import (
    ACCUSING,
    BECOMING,
    HAPPENING,
    INCIDENTS,
    PERFORMING,
    REPORTING,
)
from graphcoref.data.syntax import Syntax

_AT_ANOTHER_TIME = {"earlier", "later", "now", "previously", "since", "still", "than"}


def simultaneous(syntax: Syntax, token: int) -> Iterator[int]:
    """The word's head and dependents, as far as they happen when it does."""
    head, test = syntax.heads[token], _TESTS.get(syntax.relation(token))
    if test and test(syntax, head, token) and not _looks_back(syntax, head, token):
        yield head
    for dependent in syntax.dependents(token, *_TESTS):
        if _TESTS[syntax.relation(dependent)](syntax, token, dependent):
            yield dependent


def _looks_back(syntax: Syntax, head: int, verb: int) -> bool:
    """As in: the film shows him leaving; was fined for fraud and lying."""
    if syntax.tags[verb] != "VERB":
        return False
    if syntax.relation(verb) == "conj" and syntax.word(verb).endswith("ing"):
        return not syntax.word(head).endswith("ing")
    return _is_present(syntax, head) and not _is_present(syntax, verb)


def _is_present(syntax: Syntax, verb: int) -> bool:
    word = syntax.word(verb)
    return syntax.tags[verb] == "VERB" and word.endswith("s") and word != syntax.lemma(verb)


def _markers(syntax: Syntax, token: int) -> set[str]:
    return syntax.words_under(token, "advmod", "case", "mark")


def _stands_apart(syntax: Syntax, clause: int) -> bool:
    own_tense = syntax.words_under(clause, "aux") - {"being", "was", "were"}
    return bool(own_tense or _markers(syntax, clause) & _AT_ANOTHER_TIME)


def _conjunct(syntax: Syntax, head: int, verb: int) -> bool:
    """As in: shot and killed."""
    if _stands_apart(syntax, verb) or syntax.words_under(verb, "cc") - {"and"}:
        return False
    if syntax.lemma(verb) in REPORTING and syntax.dependents(verb, "nsubj"):
        return False
    alike = syntax.tags[head] == "VERB" and tense_of(syntax, head) == tense_of(syntax, verb)
    return syntax.tags[verb] == "VERB" and (alike or verb == head + 2)


def _adverbial(syntax: Syntax, head: int, verb: int) -> bool:
    """As in: died when it fell; struck, killing two."""
    if _stands_apart(syntax, verb) or {syntax.tags[head], syntax.tags[verb]} != {"VERB"}:
        return False
    participle = syntax.word(verb).endswith("ing") and not syntax.dependents(verb, "mark")
    return participle or bool(_markers(syntax, verb) & {"as", "when", "while"})


def _complement(syntax: Syntax, verb: int, complement: int) -> bool:
    """As in: began shooting; was found dead."""
    return "to" not in _markers(syntax, complement) and syntax.lemma(verb) not in REPORTING


def _relative(syntax: Syntax, noun: int, verb: int) -> bool:
    """As in: the fire that broke out; a crash in which two died."""
    if syntax.lemma(noun) in INCIDENTS and _is_set_in(syntax, verb):
        return not _stands_apart(syntax, verb)
    subjects = syntax.words_under(verb, "nsubj")
    return syntax.lemma(verb) in HAPPENING and subjects <= {"that", "which"}


def _is_set_in(syntax: Syntax, verb: int) -> bool:
    """Whether a relative clause opens with "where", "when", "in which" or "during which"."""
    return bool(_markers(syntax, verb) & {"when", "where"}) or any(
        syntax.word(each) == "which" and _markers(syntax, each) & {"during", "in"}
        for each in syntax.dependents(verb, "obl")
    )


def _subject(syntax: Syntax, verb: int, noun: int) -> bool:
    """As in: the crash occurred; a storm razed the town; the rally was held."""
    if syntax.dependents(verb, "aux:pass"):
        return syntax.lemma(verb) in PERFORMING
    new = bool(syntax.words_under(noun, "det") & {"a", "an"})
    return syntax.lemma(verb) in HAPPENING or (new and syntax.lemma(verb) not in REPORTING)


def _object(syntax: Syntax, verb: int, _noun: int) -> bool:
    """As in: held a rally."""
    return syntax.lemma(verb) in PERFORMING


def _setting(syntax: Syntax, verb: int, noun: int) -> bool:
    """As in: died in a crash. One who is "charged in the killing" is charged afterwards."""
    markers = _markers(syntax, noun)
    if "by" in markers and syntax.dependents(verb, "aux:pass"):
        return syntax.lemma(verb) in HAPPENING
    if "into" in markers:
        return syntax.lemma(verb) in BECOMING
    return "during" in markers or (
        bool(markers & {"at", "in"}) and syntax.lemma(verb) not in ACCUSING
    )


_TESTS: dict[str, Callable[[Syntax, int, int], bool]] = {
    "acl": _relative,
    "advcl": _adverbial,
    "conj": _conjunct,
    "nsubj": _subject,
    "obj": _object,
    "obl": _setting,
    "xcomp": _complement,
}
