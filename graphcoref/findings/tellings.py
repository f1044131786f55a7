"""What one article says of each of its events: a title, a day, figures."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from graphcoref.data import Days, Figure, Mention
from graphcoref.data.figures import mention_figures
from graphcoref.findings.titles import Referent, Title, offer_title
from graphcoref.findings.tree import Tree
from graphcoref.parsers.heads import head_token

MIN_CONFIDENCE = 0.7  # of a pronoun that gives way to a name
NEAR = 400  # characters


class Telling(NamedTuple):
    """One mention of an event, as its own sentence has it."""

    mention: Mention
    lemma: str
    sentence: int
    title: Title
    days: Days | None
    figures: tuple[Figure, ...]


def find_tellings(
    tree: Tree,
    mentions: Sequence[Mention],
    days: Sequence[Days | None],
    referents: Mapping[int, Referent],
) -> Iterator[Telling]:
    """`mentions` and `days` have an item for each of the document's spans."""
    document = tree.document
    columns = zip(document.mentions or (), mentions, days, mention_figures(document), strict=True)
    for span, mention, when, numbers in columns:
        if span.kind == "event":
            trigger = head_token(document, span)
            yield Telling(
                mention,
                tree.lemma(trigger),
                document.sentence_of(trigger),
                offer_title(tree, trigger, mention.status, referents),
                when,
                tuple(Figure(n.value, n.of, mention.id, n.bound or None) for n in numbers),
            )


def find_referents(
    tree: Tree, mentions: Sequence[Mention], renamed: Mapping[str, str]
) -> dict[int, Referent]:
    """What each entity's token refers to, and how a title spells it. `renamed` is by chain."""
    referents: dict[int, Referent] = {}
    people: list[Mention] = []  # those named so far
    for span, mention in zip(tree.document.mentions or (), mentions, strict=True):
        tokens = tree.tokens_of(span)
        if span.kind != "entity" or not tokens:
            continue
        spelled: list[str | None] = [None] * len(tokens)
        own = renamed.get(mention.chain)
        if mention.text.lower() in ("he", "she") and _is_plain(mention, people):
            spelled[0] = own or people[-1].text
        elif any(tree.tags[token] == "PROPN" for token in tokens):
            people += [mention] * (span.type == "person")
            spelled = [own, *[""] * (len(tokens) - 1)] if own else spelled
        referents |= {t: Referent(mention.chain, s) for t, s in zip(tokens, spelled, strict=True)}
    return referents


def _is_plain(pronoun: Mention, people: Sequence[Mention]) -> bool:
    """Whether its chain is that of the only person named near it. A wrong name is a false title."""
    near = {each.chain for each in people[-4:] if pronoun.start - each.end < NEAR}
    sure = near == {pronoun.chain} and pronoun.confidence >= MIN_CONFIDENCE
    return sure and pronoun.speaker != pronoun.chain  # not "Ruiz: Ruiz will resign"
