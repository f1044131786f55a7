"""Constructions that settle a status, and that the corpora have too few of to teach."""

from graphcoref.graphs.dependency.roles.tree import Tree

NEGATIONS = {"not", "n't", "never", "no"}
DENYING = {"deny", "denial", "false", "untrue"}  # what follows these is negated
AFFIRMING = {"intend", "intention", "plan", "true"}  # and what follows the negation of these


def settled_status(tree: Tree, trigger: int) -> str | None:
    """The status of "denied that he left", "does not plan to leave" or "Lund is to leave"."""
    if _is_negated(tree, trigger):
        return None
    # In "denied that he lied and stole", the second verb hangs from the first.
    shares = tree.relations[trigger] == "conj" and not tree.dependents(trigger, "nsubj", "aux")
    shares = shares and all(tree.lemmas[word] != "but" for word in tree.dependents(trigger, "cc"))
    clause = tree.heads[trigger] if shares else trigger
    relation, governor = tree.relations[clause], tree.heads[clause]
    if relation in ("ccomp", "xcomp", "csubj") or (relation == "acl" and tree.marker(clause)):
        negating = AFFIRMING if _is_negated(tree, governor) else DENYING
        # A clause before its verb is the denier's own: "I never left," he denied.
        if tree.lemmas[governor] in negating and governor < clause:
            return "negated"
    return "planned" if _is_scheduled(tree, clause) else None


def _is_negated(tree: Tree, token: int) -> bool:
    return any(tree.lemmas[word] in NEGATIONS for word in tree.dependents(token, "advmod", "det"))


def _is_scheduled(tree: Tree, verb: int) -> bool:
    """Whether a name or a passive subject "is to" do it, unlike in "the aim is to leave"."""
    helpers = sorted(tree.dependents(verb, "aux", "cop", "mark"))
    if [tree.words[word].lower() for word in helpers[:2]] not in (["is", "to"], ["are", "to"]):
        return False
    named = any(tree.tags[subject] == "PROPN" for subject in tree.dependents(verb, "nsubj"))
    return named or tree.is_passive(verb)
