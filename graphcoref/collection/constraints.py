"""Copies and corrections, as constraints on the rows of a whole collection."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from graphcoref.collection.outline import Outline
from graphcoref.collection.wordings import Wordings
from graphcoref.data import KINDS, Document
from graphcoref.data.corrections import EARLIER, Corrections
from graphcoref.formats.contradictions import refuse_contradictions
from graphcoref.graphs.cluster.graph import stars
from graphcoref.model.constraints import find_constraints
from graphcoref.model.outcome import Constraints


@dataclass(frozen=True)
class CollectionConstraints(Constraints):
    """Also what rules about names come to.

    Pairs (pairs, 2) tie together the rows whose wordings are the `same`. Each item of `different`
    has the rows of two wordings, so common names cost the sum of their mentions, not the product.
    """

    same: np.ndarray = field(default_factory=lambda: np.empty((0, 2), dtype=int))
    different: Sequence[tuple[np.ndarray, ...]] = ()
    documents: np.ndarray = field(default_factory=lambda: np.empty(0, dtype=int))  # of each row
    worded: Mapping[str, np.ndarray] = field(default_factory=dict)  # the rows of each rule's names


def collection_constraints(
    outline: Outline,
    corrections: Corrections,
    *,
    ids: Sequence[str],
    texts: Sequence[Hashable],
    fetch: Callable[[int], Document],
    dated: bool,
    stored: int = 0,
    across_documents: bool = True,
) -> CollectionConstraints:
    """Without rules about names, only the documents that the constraints touch are fetched.

    `texts` tells which documents are copies; those among the first `stored` are linked already.
    """
    named = {key.document for key in corrections.mentions}
    counts = Counter(texts)
    copied = {text for text in texts[stored:] if counts[text] > 1}
    chosen = [at for at, name in enumerate(ids) if name in named or texts[at] in copied]
    documents = list(map(fetch, chosen))
    found = find_constraints(documents, corrections, across_documents=across_documents, dated=dated)
    rows = outline.rows_of(np.array(chosen, dtype=int))
    joined, barred = rows[found.joined], rows[found.barred]
    if not corrections.rules:
        refuse_contradictions(corrections)
        return CollectionConstraints(joined, barred)

    wordings = Wordings(map(fetch, range(len(ids))), corrections)
    worded = {name: wordings.placed(name) for rule in corrections.rules for name in rule.names}
    refuse_contradictions(corrections, worded)
    wordings.warn_of_unused(rule for rule in corrections.rules if rule.source != EARLIER)

    scopes = outline["kind"] + (0 if across_documents else len(KINDS) * outline["document"])
    same = [
        np.unique(np.concatenate([wordings.rows(name) for name in rule.names]))
        for rule in corrections.rules_of("same")
    ]
    different = [
        tuple(map(wordings.rows, names))
        for rule in corrections.rules_of("different")
        for names in combinations(rule.names, 2)
    ]
    ties = np.vstack([joined[:0], *(rows[stars(scopes[rows])] for rows in same)])
    matches = {name: wordings.rows(name) for name in worded}
    return CollectionConstraints(joined, barred, ties, different, outline["document"], matches)
