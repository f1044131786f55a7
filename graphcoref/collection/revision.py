"""Squares stored chains with what a fresh look at some of their documents has found."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from graphcoref.collection.partition import Partition
from graphcoref.findings.links import with_strongest_links
from graphcoref.model.outcome import Linking

WITNESSES = 2  # the documents that a fresh chain needs before it can change stored ones


def revise(
    partition: Partition,
    found: Sequence[tuple[np.ndarray, Linking]],
    documents: np.ndarray,
    *,
    fresh: int,
) -> Partition:
    """Takes in chains that were found without regard to the stored ones.

    Stored chains mostly stay as they are. But two stories look like one while each has only an
    article or two. So mentions leave a chain if a fresh chain holds them apart from most of it,
    and several documents bear that out. `documents` has each row's; those from `fresh` on are new.
    """
    old, labels, heeded = partition.linking, partition.labels.copy(), []
    confidence = old.confidence.copy()
    for rows, linking in found:
        cells = np.unique(np.column_stack([linking.labels, documents[rows]]), axis=0)
        witnessed = np.bincount(cells[:, 0]) >= WITNESSES
        witnessed[linking.labels[rows >= fresh]] = True
        firm = witnessed[linking.labels]
        leaving = firm & (linking.labels != _majority(old.labels[rows], linking.labels))
        labels[rows[leaving]] = len(labels) + rows[leaving]
        confidence[rows[leaving]] = linking.confidence[leaving]
        # What is not firm counts as a singleton here, and so changes nothing.
        own = np.where(firm, linking.labels, len(rows) + np.arange(len(rows)))
        kept = firm[linking.pairs[:, 0]]
        heeded.append(
            (rows, Linking(own, linking.confidence, linking.pairs[kept], linking.scores[kept]))
        )
    loosened = Partition.obeying(
        replace(old, labels=labels, confidence=confidence), partition.constraints
    )
    revised = loosened.absorb(heeded, fresh=fresh).linking

    # The fresh links also mend the trees of chains that have lost mentions.
    pairs = np.vstack([revised.pairs, *(rows[linking.pairs] for rows, linking in found)])
    scores = np.concatenate([revised.scores, *(linking.scores for _, linking in found)])
    firsts = np.unique(np.sort(pairs, axis=1) @ [len(labels), 1], return_index=True)[1]
    revised = replace(revised, pairs=pairs[firsts], scores=scores[firsts])
    return replace(partition, linking=with_strongest_links(revised))


def _majority(chains: np.ndarray, votes: np.ndarray) -> np.ndarray:
    """For each item, the commonest vote in its chain."""
    cells, counts = np.unique(np.column_stack([chains, votes]), axis=0, return_counts=True)
    cells = cells[(-counts).argsort(kind="stable")]
    distinct, firsts = np.unique(cells[:, 0], return_index=True)
    return cells[firsts, 1][np.searchsorted(distinct, chains)]
