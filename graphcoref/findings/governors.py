"""How far up its sentence a clause about an event must reach to stay true and whole."""

from typing import NamedTuple

from graphcoref.findings.tree import Tree
from graphcoref.findings.words import CONDITIONS, NEUTRAL_SPEECH, RELATIVES, SPEECH

_MAX_STEPS = 12
_CIRCUMSTANCES = {"after", "because", "since", "while"}  # their clauses stand on their own


class Reach(NamedTuple):
    """The path from a trigger up to the word that heads its title."""

    path: tuple[int, ...]
    phrase: bool = False  # the title is a noun phrase
    marked: bool = False  # it keeps its "when" or "before"
    skipped: frozenset[int] = frozenset()  # verbs that only lend their subject
    unwrapped: int | None = None  # the verb of a relative clause that loses its "who"

    @property
    def trigger(self) -> int:
        """The event's own word."""
        return self.path[0]

    @property
    def top(self) -> int:
        """The word that the others hang from."""
        return self.path[-1]


def clause_reach(tree: Tree, trigger: int) -> Reach:
    """Climbs to a clause that has a subject, and that nothing above it doubts."""
    path = [trigger]
    skipped: set[int] = set()
    while len(path) < _MAX_STEPS and (head := tree.heads[token := path[-1]]) >= 0:
        if _is_relative(tree, token):
            return _relative_reach(tree, (*path, head), frozenset(skipped))
        if _has_subject(tree, token) and not (_is_governed(tree, token) or _is_tag(tree, token)):
            break
        if _completes_a_noun(tree, token):
            return Reach((*path, head), phrase=True, skipped=frozenset(skipped))
        if _shares_only_subject(tree, token):
            skipped.add(head)
        path.append(head)
    return Reach(tuple(path), marked=_is_yet_to_come(tree, path[-1]), skipped=frozenset(skipped))


def _has_subject(tree: Tree, token: int) -> bool:
    return tree.is_clause(token) and bool(tree.dependents(token, "nsubj", "csubj", "expl"))


def _is_tag(tree: Tree, verb: int) -> bool:
    """As the "Ruiz said" after what she said."""
    empty = not tree.dependents(verb, "ccomp", "xcomp") and tree.lemma(verb) in SPEECH
    return empty and tree.relation(verb) == "parataxis"


def _is_governed(tree: Tree, clause: int) -> bool:
    """Whether the clause is only what someone denies, fears, asks or might say."""
    for _ in range(_MAX_STEPS):
        head, relation = tree.heads[clause], tree.relation(clause)
        if head < 0:
            return False
        if tree.words_under(clause, "mark") & _CIRCUMSTANCES:
            return False
        if relation == "conj" and tree.words_under(head, "mark") & CONDITIONS:
            return True
        if relation in ("ccomp", "csubj", "xcomp") or tree.relations[clause] == "acl":
            if tree.lemma(head) not in NEUTRAL_SPEECH or tree.is_hedged(head):
                return True
        elif relation != "conj":
            return False
        clause = head
    return False


def _is_relative(tree: Tree, token: int) -> bool:
    """As in "the man who fled" and "the man killed", but not "the plan to flee"."""
    if tree.words_under(token, "mark") & _CIRCUMSTANCES:
        return False
    if tree.relations[token] == "acl:relcl":
        return True
    bare = not tree.dependents(token, "mark", "nsubj") and tree.tags[token] == "VERB"
    return tree.relations[token] == "acl" and bare


def _completes_a_noun(tree: Tree, verb: int) -> bool:
    """As in "after the jury's decision not to indict", where the phrase says it all."""
    noun = tree.heads[verb]
    if tree.relations[verb] != "acl" or "to" not in tree.words_under(verb, "mark"):
        return False
    owned = tree.dependents(noun, "nmod:poss") and tree.heads[noun] >= 0
    return bool(owned) and not tree.is_hedged(tree.heads[noun])


def _relative_reach(tree: Tree, path: tuple[int, ...], skipped: frozenset[int]) -> Reach:
    """The man who fled did flee, but nothing of the kind holds for anyone who flees."""
    verb, noun = path[-2:]
    beside = not tree.dependents(noun, "conj")
    past = tree.word(verb) != tree.lemma(verb) and not tree.word(verb).endswith(("s", "ing"))
    real = tree.words_under(noun, "det") & {"the", "a", "an"} and not tree.is_hedged(
        max(tree.heads[noun], 0)
    )
    known = tree.tags[noun] == "PROPN" or tree.word(noun + 1) == "," or (past and real)
    asked = "?" in map(tree.word, tree.sentence(verb))  # "I ask the council, who would agree?"
    unwrap = beside and known and not asked and tree.words_under(verb, "nsubj") & RELATIVES
    return Reach(path, phrase=True, skipped=skipped, unwrapped=verb if unwrap else None)


def _shares_only_subject(tree: Tree, verb: int) -> bool:
    """Whether "Lund came and paid" can become "Lund paid"."""
    first = tree.heads[verb]
    if tree.relation(verb) != "conj" or not tree.tags[first] == tree.tags[verb] == "VERB":
        return False
    alone = not tree.dependents(first, "aux", "mark") and not tree.is_hedged(first)
    plain = tree.words_under(verb, "cc") <= {"and", "but"} and not _has_subject(tree, verb)
    plain = plain and not (tree.word(verb).endswith("ing") and not tree.dependents(verb, "aux"))
    if any(each > first for each in tree.dependents(first, "nsubj")):
        return False  # "Acme knows, said Lund, and will act"
    return plain and _has_subject(tree, first) and (alone or bool(tree.dependents(verb, "aux")))


def _is_yet_to_come(tree: Tree, clause: int) -> bool:
    """As in "prices will fall when it shuts the mill"."""
    word = tree.word(clause)
    present = word == tree.lemma(clause) or word.endswith("s")
    present = present or bool(tree.words_under(clause, "aux") & {"is", "are"})
    timed = tree.words_under(clause, "mark", "advmod") & {"after", "before", "once", "so", "when"}
    return bool(timed and present) and tree.relation(clause) == "advcl"
