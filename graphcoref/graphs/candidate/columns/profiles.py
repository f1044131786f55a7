"""What an article says of each of its chains, as columns that all the chain's mentions share."""

from functools import partial

import numpy as np
from scipy import sparse

from graphcoref.data import ENTITY_TYPES, KINDS, ROLES
from graphcoref.graphs.candidate.columns.events import CALENDAR, CLAUSE_BAGS
from graphcoref.graphs.candidate.columns.forms import Form
from graphcoref.graphs.candidate.columns.words import Pronoun
from graphcoref.graphs.dependency.graph import TAGS
from graphcoref.graphs.table import MentionTable, ranks

PROFILE_BAGS = ("chain_words", "chain_modifiers", *(f"chain_{role}" for role in ROLES[:-1]))
CAST = ("named_agent", "named_patient", "named_place", "named_cast")  # the last in any role
EVENT_BAGS = (*(f"chain_{name}" for name in (*CALENDAR, *CLAUSE_BAGS)), *CAST)
REPRESENTATIVES = 3
# "This" or "both" is ranked like a noun, but says nothing to another article.
POINTING = (TAGS.index("PRON"), TAGS.index("DET"))


def describe_profiles(table: MentionTable, chains: np.ndarray) -> dict[str, np.ndarray]:
    """The profile of each mention's chain (mentions,), and whether it is a `representative`.

    A pronoun adds only to the chain's size and gender, and passes its roles on to the chain.
    """
    count, nouns = chains.max() + 1, table["form"] == Form.NOUN

    union = partial(_union, count=count)

    pooled = {
        f"chain_{name}": union(table[name][nouns], chains[nouns]) for name in ("words", "modifiers")
    }
    for index, role in enumerate(ROLES[:-1]):
        ends = chains[table.arguments[table.arguments[:, 2] == index, :2]]
        pooled[f"chain_{role}"] = union(pooled["chain_words"][ends[:, ::-1].ravel()], ends.ravel())

    he, she = (np.bincount(chains, table["pronoun"] == p) for p in (Pronoun.HE, Pronoun.SHE))
    pooled["gender"] = ((he - she) / (he + she + 0.5)).astype(np.half)
    pooled["chain"] = ranks(table["document"])[np.unique(chains, return_index=True)[1]]
    pooled["chain_size"] = np.bincount(chains)
    pooled["chain_name"] = _usual_full_names(table, chains)
    if "span" in table.columns:
        adding = sparse.csr_array((nouns.astype(np.float32), (chains, np.arange(len(table)))))
        pooled["chain_span"] = (adding @ table["span"].astype(np.float32)).astype(np.half)
    if "published" in table.columns:
        pooled |= _event_profiles(table, chains)
    columns = {name: rows[chains] for name, rows in pooled.items()}
    return columns | {"representative": _representatives(table, chains, nouns)}


def _event_profiles(table: MentionTable, chains: np.ndarray) -> dict[str, np.ndarray]:
    """For each chain, the EVENT_BAGS, and all the days and places that its article names."""
    union = partial(_union, count=chains.max() + 1)
    pooled = {f"chain_{name}": union(table[name], chains) for name in (*CALENDAR, *CLAUSE_BAGS)}
    # "He" brings the names of his chain, and "a Puma Air jet" that of its airline.
    names = union(table["names"] | table["clause_names"], chains)
    events, entities = chains[table.arguments[:, :2].T]
    for column in CAST:
        role = column.removeprefix("named_")
        own = table.arguments[:, 2] == ROLES.index(role) if role in ROLES else slice(None)
        pooled[column] = union(names[entities[own]], events[own])

    homes = np.zeros(chains.max() + 1, dtype=int)
    homes[chains] = table["document"]
    place = (table["kind"] == KINDS.index("entity")) & (
        table["type"] == ENTITY_TYPES.index("place")
    )
    one_day = np.bitwise_count(table["days"][:, 0]) == 1
    for column, source, rows in (("places", "names", place), ("days", "days", one_day)):
        whole = _union(table[source][rows], table["document"][rows], count=table.document_count)
        pooled[f"article_{column}"] = whole[homes]
    return pooled


def _union(bags: np.ndarray, owners: np.ndarray, *, count: int) -> np.ndarray:
    pooled = np.zeros((count, bags.shape[1]), dtype=bags.dtype)
    np.bitwise_or.at(pooled, owners, bags)
    return pooled


def _usual_full_names(table: MentionTable, chains: np.ndarray) -> np.ndarray:
    """For each chain, its commonest name of several words, or else of one."""
    rows = np.flatnonzero(table["named"])
    cells = np.column_stack([chains[rows], table["text"][rows]])
    _, wording, uses = np.unique(cells, axis=0, return_inverse=True, return_counts=True)
    full = (table["name"][rows] == ord(" ")).any(axis=1)
    rows = rows[np.lexsort([-uses[wording], ~full])]
    best = rows[ranks(chains[rows]) == 0]
    names = np.zeros((chains.max() + 1, table["name"].shape[1]), dtype=np.uint8)
    names[chains[best]] = table["name"][best]
    return names


def _representatives(table: MentionTable, chains: np.ndarray, nouns: np.ndarray) -> np.ndarray:
    """The first use of a few of each chain's wordings, names first. Never a pronoun."""
    pointing = (table["first"] == table["last"]) & np.isin(table["tag"], POINTING)
    rows = np.flatnonzero(nouns & ~(pointing & ~table["named"]))
    cells = np.column_stack([chains[rows], table["text"][rows]])
    rows = rows[np.sort(np.unique(cells, axis=0, return_index=True)[1])]
    rows = rows[(~table["named"][rows]).argsort(kind="stable")]
    return np.isin(np.arange(len(table)), rows[ranks(chains[rows]) < REPRESENTATIVES])
