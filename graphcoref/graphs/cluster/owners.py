"""Keeps an owner apart from what it owns: "Ruiz's ambassador" is not Ruiz."""

import numpy as np

from graphcoref.data import KINDS
from graphcoref.graphs.candidate.columns.words import Pronoun
from graphcoref.graphs.dependency.graph import relation_id
from graphcoref.graphs.table import MentionTable


def owners_and_owned(table: MentionTable) -> np.ndarray:
    """The rows (pairs, 2) of each possessive entity, and of the entity that it depends on.

    "Our" is left out, since "we" may well be "our country".
    """
    entity, document = table["kind"] == KINDS.index("entity"), table["document"] << 32
    possessive = (table["relation"] == relation_id("nmod:poss")) & (table["pronoun"] != Pronoun.WE)
    owners, entities = np.flatnonzero(entity & possessive), np.flatnonzero(entity)
    heads = dict(zip((document + table["head_at"])[entities].tolist(), entities, strict=True))
    governors = (document + table["governor_at"])[owners].tolist()
    pairs = [(row, heads[at]) for row, at in zip(owners, governors, strict=True) if at in heads]
    return np.array(pairs, dtype=int).reshape(-1, 2)
