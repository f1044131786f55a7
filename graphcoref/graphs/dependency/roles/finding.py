"""Which entity mention plays which role in which event mention."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from graphcoref.data import Document, MentionSpan
from graphcoref.graphs.dependency.roles.arguments import DATE, SETTING, argument_slots
from graphcoref.graphs.dependency.roles.tree import Tree
from graphcoref.parsers.heads import head_token, mention_tokens

# How far below an argument's head its entities may sit.
_DEPTH = 3


def find_roles(
    document: Document,
    mentions: Sequence[MentionSpan],
    slots: Mapping[int, Iterable[tuple[int, str]]] | None = None,
) -> list[tuple[int, int, str]]:
    """Sorted (event, entity, role) triples, by index in `mentions`, with one role to a pair.

    `slots` has each event's (token, role) pairs, surest first. Without it, path rules find them.
    """
    if not mentions or not document.tokens:
        return []
    tree = Tree(document)
    heads = [head_token(document, mention) for mention in mentions]
    events = [index for index, mention in enumerate(mentions) if mention.kind == "event"]
    owners = _owners(document, mentions, heads)
    triggers = {heads[event] for event in events}
    # "We" are not what is lost in "we lose our ability". The rules still let an owner stand in,
    # since the networks that read their roles were trained so.
    standing_in = ("flat", "compound", "nummod", *(["nmod:poss"] if slots is None else []))

    def entities_at(token: int, depth: int = _DEPTH) -> Iterator[int]:
        if token in owners:
            yield owners[token]
        if not depth or (token in triggers and token not in owners):
            return  # what lies below another event belongs to that event
        below = tree.dependents(token, "conj", "appos")
        if token not in owners:  # "a group of investors", "Acme officials"
            inner = tree.dependents(token, *standing_in)
            inner = tree.phrases(token, "of") + inner[::-1]
            below += [child for child in inner if child in owners][:1] or tree.phrases(token, "of")
        for child in below:
            if not tree.dependents(child, "nsubj", "cop") and tree.tags[child] != "VERB":
                yield from entities_at(child, depth - 1)

    roles: dict[tuple[int, int], str] = {}
    for event in events:
        inside = mention_tokens(document, mentions[event])
        filled = argument_slots(tree, heads[event]) if slots is None else slots.get(event, ())
        for token, slot in filled:
            # In "checked into a clinic" the trigger includes the preposition of its object.
            if slot == "other" and any(case in inside for case in tree.dependents(token, "case")):
                slot = "patient"
            for entity in list(entities_at(tree.referent(token))) or entities_at(token):
                oblique = tree.marker(token) not in ("", "of", "by", "'s", "'", "against")
                role = _role(slot, mentions[entity].type, oblique=oblique)
                if role and heads[entity] not in inside:
                    roles.setdefault((event, entity), role)
    return sorted((event, entity, role) for (event, entity), role in roles.items())


def _owners(
    document: Document, mentions: Sequence[MentionSpan], heads: Sequence[int]
) -> dict[int, int]:
    """The entity mention of each token: one that it heads, or else the shortest around it."""
    entities = [index for index, mention in enumerate(mentions) if mention.kind == "entity"]
    entities.sort(key=lambda index: mentions[index].start - mentions[index].end)
    around = {token: i for i in entities for token in mention_tokens(document, mentions[i])}
    return around | {heads[index]: index for index in entities}


def _role(slot: str, entity_type: str | None, *, oblique: bool) -> str | None:
    """A time is always the time; a place can also act or be acted on ("Velm invaded Tarn")."""
    if entity_type == "time":
        return "time"
    if entity_type == "place" and slot != DATE and (oblique or slot in ("other", SETTING)):
        return "place"
    return None if slot in (SETTING, DATE) else slot
