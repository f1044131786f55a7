"""The corrections that an index keeps obeying."""

import sqlite3
from collections.abc import Collection

import networkx

from graphcoref.collection.index.database import get_setting, set_setting
from graphcoref.data.corrections import Corrections, MentionKey, Pair
from graphcoref.errors import InputError


def update_corrections(
    database: sqlite3.Connection, new: Corrections | None, *, removed: Collection[str] = ()
) -> tuple[Corrections, bool]:
    """Stores and returns the corrections in force, and whether they have changed.

    A new one replaces an earlier one about the same pair. Those about `removed` documents go.
    """
    new = new or Corrections()
    stored = {
        _ordered((MentionKey(*one), MentionKey(*other))): same
        for one, other, same in get_setting(database, "corrections", [])
    }
    verdicts = {
        pair: same for pair, same in stored.items() if all(k.document not in removed for k in pair)
    }
    verdicts |= {_ordered(pair): True for pair in new.must_link}
    verdicts |= {_ordered(pair): False for pair in new.cannot_link}
    must, cannot = (
        tuple(pair for pair, same in verdicts.items() if same is wanted) for wanted in (True, False)
    )
    groups = networkx.utils.UnionFind()
    for pair in must:
        groups.union(*pair)
    for one, other in cannot:
        if one != other and groups[one] == groups[other]:
            path = " = ".join(map(str, networkx.shortest_path(networkx.Graph(must), one, other)))
            raise InputError(
                f"corrections: {one} and {other} cannot be linked, yet with the index's earlier "
                f"corrections they must be: {path}. Give one of these pairs the other relation."
            )
    set_setting(database, "corrections", [[*pair, same] for pair, same in verdicts.items()])
    return Corrections(must, cannot), verdicts != stored


def _ordered(pair: Pair) -> Pair:
    return min(pair), max(pair)
