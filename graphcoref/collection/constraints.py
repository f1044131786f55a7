"""Copies and corrections, as constraints on the rows of a whole collection."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence

import numpy as np

from graphcoref.collection.catalog import MentionCatalog
from graphcoref.data import Document
from graphcoref.formats import Corrections
from graphcoref.model.constraints import find_constraints
from graphcoref.model.linking import Constraints


def catalog_constraints(
    catalog: MentionCatalog,
    corrections: Corrections | None,
    *,
    ids: Sequence[str],
    texts: Sequence[Hashable],
    fetch: Callable[[int], Document],
    stored: int = 0,
    across_documents: bool = True,
) -> Constraints:
    """The constraints on a catalog's rows. Only the documents that they touch are fetched.

    `texts` tells which documents are copies; those among the first `stored` are linked already.
    """
    pairs = corrections.must_link + corrections.cannot_link if corrections else ()
    named = {key.document for pair in pairs for key in pair}
    counts = Counter(texts)
    copied = {text for text in texts[stored:] if counts[text] > 1}
    chosen = [at for at, name in enumerate(ids) if name in named or texts[at] in copied]
    documents = list(map(fetch, chosen))
    found = find_constraints(documents, corrections, across_documents=across_documents)
    rows = catalog.rows_of(np.array(chosen, dtype=int))
    return Constraints(rows[found.joined], rows[found.barred])
