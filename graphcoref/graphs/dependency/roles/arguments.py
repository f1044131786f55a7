"""The tokens that fill a trigger's roles, by dependency paths alone."""

from collections.abc import Iterator

from graphcoref.graphs.dependency.roles.tree import Tree
from graphcoref.parsers import lexicon

# Besides data.ROLES: a slot that only a time or a place can fill, and one that only a time can.
SETTING = "setting"
DATE = "date"

Slots = Iterator[tuple[int, str]]


def argument_slots(tree: Tree, trigger: int) -> Slots:
    """Yields (token, role), surest first; a token's first role is the one that counts."""
    nominal = tree.tags[trigger] in ("NOUN", "PROPN") and not tree.dependents(trigger, "obj")
    yield from _noun_slots(tree, trigger) if nominal else _verb_slots(tree, trigger)
    yield from _all(tree.dependents(trigger, "iobj", "obl", "nmod"), "other")
    yield from _all(tree.dependents(trigger, "advmod", "amod", "nummod", "compound"), SETTING)
    # Parsers often hang the date in "bought Zenith on Monday" from the object.
    for child in tree.dependents(trigger, "obj", "obl", "nmod"):
        dates = [*tree.phrases(child, "on"), *tree.dependents(child, "nmod:unmarked", "nmod:tmod")]
        yield from _all(dates, DATE)


def _verb_slots(tree: Tree, verb: int) -> Slots:
    head, relation = tree.heads[verb], tree.relations[verb]
    objects, subjects = tree.dependents(verb, "obj"), tree.subjects(verb)
    objects = objects or tree.dependents(verb, "iobj")  # "urged residents to leave"
    doers = tree.phrases(verb, "by")
    intransitive = not objects and not tree.dependents(verb, "ccomp", "xcomp")
    # Headlines leave the auxiliary out: "Zenith bought by Acme".
    named_doer = any(tree.tags[doer] == "PROPN" for doer in doers)
    passive = tree.is_passive(verb) or (intransitive and named_doer and tree.is_past(verb))
    # In "the firm Acme bought", the object is the noun above.
    gap = relation == "acl:relcl" and head not in map(tree.referent, subjects + objects)
    if gap and intransitive and not passive and not _has_relative_adverb(tree, verb):
        objects = [head]
    if not objects and intransitive and not passive:
        objects = _shared_objects(tree, verb)
    undergone = not objects and intransitive and tree.lemmas[verb] in lexicon.UNDERGONE_VERBS
    yield from _all(subjects, "patient" if passive or undergone else "agent")
    if passive:
        yield from _all(tree.dependents(verb, "obl:agent") + doers, "agent")
    yield from _all(objects, "other" if passive else "patient")
    if gap:
        yield head, SETTING


def _noun_slots(tree: Tree, noun: int) -> Slots:
    lemma, head = tree.lemmas[noun], tree.heads[noun]
    doers, objects = tree.phrases(noun, "by", "between"), tree.phrases(noun, "of")
    if lemma in lexicon.INTRANSITIVE_NOUNS:
        doers, objects = doers + objects, []
    targets = objects or tree.phrases(noun, *lexicon.TARGET_PREPOSITIONS)
    owners = tree.dependents(noun, "nmod:poss")
    undergone = not objects and (bool(doers) or lemma in lexicon.UNDERGONE_NOUNS)
    yield from _all(doers, "agent")
    yield from _all(owners, "patient" if undergone else "agent")
    yield from _all(targets, "patient")
    for modifier in tree.dependents(noun, "compound"):
        yield modifier, SETTING
        acts = not (doers or owners) and (targets or lemma in lexicon.INTRANSITIVE_NOUNS)
        yield modifier, "agent" if acts else "other" if targets else "patient"
    if not doers and not owners:
        yield from _all(tree.light_subjects(noun) or tree.dependents(noun, "nsubj"), "agent")
    happens = tree.relations[noun] == "nsubj" and tree.lemmas[head] in lexicon.HAPPENING_VERBS
    if happens:
        yield from _all(tree.dependents(head, "obl", "obj", "advmod"), SETTING)


def _has_relative_adverb(tree: Tree, verb: int) -> bool:
    """Whether the noun above a relative clause is its where, when or whose, not its object."""
    below = tree.dependents(verb, "advmod", "mark", "obl")
    below += [x for subject in tree.subjects(verb) for x in tree.dependents(subject, "nmod")]
    return any(tree.lemmas[token].startswith("wh") for token in below)


def _shared_objects(tree: Tree, verb: int) -> list[int]:
    """The object of "shot and killed Lund", which the parse gives to only one of the verbs."""
    if tree.relations[verb] == "conj" and verb - tree.heads[verb] == 2:
        return [token for token in tree.dependents(tree.heads[verb], "obj") if token > verb]
    return tree.dependents(verb + 2, "obj") if verb + 2 in tree.dependents(verb, "conj") else []


def _all(tokens: list[int], role: str) -> Slots:
    return ((token, role) for token in tokens)
