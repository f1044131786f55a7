"""Links that are settled before scoring: copies of one article, and the user's corrections."""

from collections.abc import Sequence

import numpy as np

from graphcoref.data import Document
from graphcoref.data.corrections import Corrections, MentionKey, no_mention
from graphcoref.errors import InputError
from graphcoref.graphs.cluster.graph import components
from graphcoref.model.outcome import Constraints


def find_constraints(
    documents: Sequence[Document],
    corrections: Corrections | None,
    *,
    across_documents: bool,
    dated: bool = False,
) -> Constraints:
    """The constraints on the rows of the documents' mention table, without rules about names.

    For a `dated` model, which reads dates and titles, copies must also agree in those.
    """
    items = [(document, span) for document in documents for span in document.mentions or ()]
    rows = {MentionKey(d.id, span.start, span.end): row for row, (d, span) in enumerate(items)}

    def find(pairs: Sequence[tuple[MentionKey, MentionKey]]) -> np.ndarray:
        for key in (key for pair in pairs for key in pair if key not in rows):
            raise no_mention(key)
        return np.array([[rows[key] for key in pair] for pair in pairs], dtype=int).reshape(-1, 2)

    must = corrections.must_link if corrections else ()
    joined, barred = find(must), find(corrections.cannot_link if corrections else ())
    for pair, (one, other) in zip(must, joined, strict=True):
        if items[one][1].kind != items[other][1].kind:
            raise InputError(
                f"corrections: {pair[0]} and {pair[1]} are an event and an entity, which cannot "
                "share a chain. Remove that must-link."
            )
    if not across_documents:
        return Constraints(joined, barred)

    first: dict[object, int] = {}
    keys = (
        (d.text, dated and (d.date or "")[:10], dated and d.citation.title, s) for d, s in items
    )
    twins = [(first.setdefault(key, row), row) for row, key in enumerate(keys)]
    copies = np.array([pair for pair in twins if pair[0] != pair[1]], dtype=int).reshape(-1, 2)
    # The user has the last word: copies stay apart where joining them would break a cannot-link.
    _, groups = components(np.vstack([joined, copies]), len(items))
    broken = groups[barred[np.equal(*groups[barred].T), 0]]
    return Constraints(np.vstack([joined, copies[~np.isin(groups[copies[:, 0]], broken)]]), barred)
