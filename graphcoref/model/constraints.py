"""Links that are settled before scoring: copies of one article, and the user's corrections."""

from collections.abc import Sequence

import numpy as np

from graphcoref.data import Document
from graphcoref.data.corrections import Corrections, MentionKey
from graphcoref.errors import InputError
from graphcoref.graphs.cluster.graph import components
from graphcoref.model.linking import Constraints


def find_constraints(
    documents: Sequence[Document], corrections: Corrections | None, *, across_documents: bool
) -> Constraints:
    """The constraints on the rows of the documents' mention table."""
    items = [(document, span) for document in documents for span in document.mentions or ()]
    rows = {MentionKey(d.id, span.start, span.end): row for row, (d, span) in enumerate(items)}

    def find(pairs: Sequence[tuple[MentionKey, MentionKey]]) -> np.ndarray:
        for key in (key for pair in pairs for key in pair if key not in rows):
            raise InputError(
                f'corrections: "{key.document}" has no mention from {key.start} to {key.end}. '
                "Take the document and offsets from a result of the same model."
            )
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
    twins = [(first.setdefault((d.text, span), row), row) for row, (d, span) in enumerate(items)]
    copies = np.array([pair for pair in twins if pair[0] != pair[1]], dtype=int).reshape(-1, 2)
    # The user has the last word: copies stay apart where joining them would break a cannot-link.
    _, groups = components(np.vstack([joined, copies]), len(items))
    broken = groups[barred[np.equal(*groups[barred].T), 0]]
    return Constraints(np.vstack([joined, copies[~np.isin(groups[copies[:, 0]], broken)]]), barred)
