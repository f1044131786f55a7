"""The chains of a whole collection, as they grow from what each block finds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from graphcoref.collection.connecting import connect
from graphcoref.collection.constraints import CollectionConstraints
from graphcoref.graphs.cluster.graph import components, stars
from graphcoref.model.outcome import Constraints, Linking

# The model is shown this many mentions of each of two different names. `absorb` parts the rest.
MOST_BARRED = 200


@dataclass(frozen=True)
class Partition:
    """Chains that obey the constraints, whatever the blocks propose."""

    linking: Linking  # its pairs are the links that made the chains
    constraints: CollectionConstraints

    @staticmethod
    def obeying(linking: Linking, constraints: CollectionConstraints) -> "Partition":
        """Joins what must be joined, and cuts a chain with a barred pair at its weakest links."""
        # Copies are the last of these pairs, so they give way to the user's.
        before, joined = linking.labels, np.vstack([constraints.same, constraints.joined])
        strongest = linking.pairs[(-linking.scores).argsort(kind="stable")]
        strongest = strongest[np.equal(*before[strongest].T)]
        labels = connect(joined, [strongest, stars(before)], constraints, len(before))
        confidence = linking.confidence.copy()
        confidence[joined[np.bincount(before)[before[joined]] == 1]] = 1
        pairs = np.vstack([linking.pairs, joined[before[joined[:, 0]] != before[joined[:, 1]]]])
        scores = np.append(linking.scores, np.ones(len(pairs) - len(linking.pairs), np.float32))
        return Partition(Linking(labels, confidence, pairs, scores), constraints)

    @property
    def labels(self) -> np.ndarray:
        """Each mention's chain (mentions,)."""
        return self.linking.labels

    def within(self, rows: np.ndarray) -> Constraints:
        """The chains so far and the barred pairs, as constraints on a table of ascending rows."""
        joined = self.constraints.joined
        joined = np.searchsorted(rows, joined[np.isin(joined, rows).all(axis=1)])
        labels = self.labels[rows]
        links, pieces = stars(labels), components(joined, len(rows))[1]
        # A chain is bound by its barred pairs even where their own mentions are in other blocks.
        chains, firsts = np.unique(labels, return_index=True)
        barred = self.labels[self.constraints.barred]
        barred = firsts[np.searchsorted(chains, barred[np.isin(barred, chains).all(axis=1)])]
        for sides in self.constraints.different:
            ends = (_spread(firsts[np.isin(chains, self.labels[side])]) for side in sides)
            barred = np.vstack([barred, np.dstack(np.meshgrid(*ends)).reshape(-1, 2)])
        return Constraints(np.vstack([joined, links[np.not_equal(*pieces[links].T)]]), barred)

    def absorb(self, found: Sequence[tuple[np.ndarray, Linking]], *, fresh: int) -> "Partition":
        """Adds the chains that were found among each set of rows.

        The rows from `fresh` on, and the singletons, take the confidence that was found.
        """
        old, sizes = self.linking, np.bincount(self.labels)
        confidence = old.confidence.copy()
        for rows, linking in found:
            alone = np.bincount(linking.labels)[linking.labels] == 1
            single = sizes[self.labels[rows]] == 1
            taken = np.where(rows >= fresh, single | ~alone, single & ~alone)
            confidence[rows[taken]] = linking.confidence[taken]
        pairs = np.vstack([old.pairs[:0], *(rows[linking.pairs] for rows, linking in found)])
        scores = np.concatenate([old.scores[:0], *(linking.scores for _, linking in found)])
        order = (-scores).argsort(kind="stable")
        new = order[np.not_equal(*self.labels[pairs[order]].T)]
        # A clusterer may put mentions together that no scored pair joins.
        unlinked = [rows[stars(linking.labels)] for rows, linking in found]
        proposed = [pairs[new], *unlinked]
        labels = connect(stars(self.labels), proposed, self.constraints, len(self.labels))
        pairs, scores = np.vstack([old.pairs, pairs[new]]), np.append(old.scores, scores[new])
        return replace(self, linking=Linking(labels, confidence, pairs, scores))


def _spread(rows: np.ndarray) -> np.ndarray:
    """At most MOST_BARRED of the rows, evenly spaced."""
    return rows[:: len(rows) // (MOST_BARRED + 1) + 1]
