"""What sort of mention each row of a table is."""

import numpy as np

from graphcoref.data import ENTITY_TYPES
from graphcoref.graphs.candidate.columns.words import Pronoun
from graphcoref.graphs.dependency.graph import RELATIONS, TAGS
from graphcoref.graphs.table import MentionTable

TYPES, CLASSES = ENTITY_TYPES[:-1], ("PROPN", "NOUN", "VERB")
TRAITS = (
    *TYPES,
    *CLASSES,
    *("root", "subject", "modifier", "pronoun", "relative", "plural", "gender", "length", "early"),
)


def mention_traits(table: MentionTable) -> np.ndarray:
    """The TRAITS (mentions, traits)."""
    traits = {
        **{name: table["type"] == index for index, name in enumerate(TYPES)},
        **{tag: table["tag"] == TAGS.index(tag) for tag in CLASSES},
        "root": has_relation(table, "root"),
        "subject": has_relation(table, "nsubj", "nsubj:pass"),
        "modifier": has_relation(table, "compound", "amod"),
        "pronoun": table["pronoun"] != Pronoun.NONE,
        "relative": table["pronoun"] == Pronoun.RELATIVE,
        "plural": table["plural"],
        "gender": table["gender"] * (table["type"] == ENTITY_TYPES.index("person")),
        "length": np.log1p(table["last"] - table["first"]),
        "early": np.exp(-table["sentence_at"] / 300),
    }
    return np.array([traits[name] for name in TRAITS], dtype=np.float32).T


def has_relation(table: MentionTable, *names: str) -> np.ndarray:
    """Whether each mention's head (mentions,) has one of these dependency relations."""
    return np.isin(table["relation"], [RELATIONS.index(name) for name in names])
