"""Practice for the detector in telling a new organisation from a person or a place.

The corpora have few companies, and the encoder knows most of those by name.
"""

import random
import re
from collections.abc import Sequence

from graphcoref.data import Document, LabelledDocument, MentionSpan
from graphcoref.legacy.synthetic.inventing import TYPES, invent_name, read_lines

ROUNDS = 6
SENTENCES = 10  # in a document


def synthetic_names() -> list[LabelledDocument]:
    """Every template ROUNDS times. Only the names are labelled, and none recurs."""
    templates = read_lines("names.txt") * ROUNDS
    (chance := random.Random(0)).shuffle(templates)
    return [
        _fill(f"drill {at}", templates[at : at + SENTENCES], chance)
        for at in range(0, len(templates), SENTENCES)
    ]


def _fill(name: str, templates: Sequence[str], chance: random.Random) -> LabelledDocument:
    text, mentions = "", []
    for part in re.split(f"({'|'.join(TYPES)})", "\n\n".join(templates)):
        start, text = len(text), text + (invent_name(part, chance) if part in TYPES else part)
        if part in TYPES:
            mentions.append(MentionSpan(start, len(text), "entity", TYPES[part]))
    chains = tuple(f"{name} {mention.start}" for mention in mentions)
    return LabelledDocument(Document(name, text, mentions=tuple(mentions)), chains, borrowed=True)
