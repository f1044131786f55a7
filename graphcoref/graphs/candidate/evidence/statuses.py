"""Whether two events are both stated, or one is denied, doubted or only planned."""

import numpy as np

from graphcoref.data import STATUSES
from graphcoref.graphs.candidate.evidence.base import CandidatePairs, Columns, Evidence
from graphcoref.graphs.dependency.batch import MentionBatch
from graphcoref.registry import evidence


@evidence.register("statuses")
class Statuses(Evidence):
    """Compares the statuses that the frames give. A mention without one counts as stated."""

    columns = tuple(f"{how}_{status}" for status in STATUSES[1:] for how in ("one", "both"))

    def describe(self, batch: MentionBatch) -> dict[str, np.ndarray]:
        """`status`, as an index of STATUSES."""
        found = (m.status or STATUSES[0] for d in batch.documents for m in d.mentions or ())
        return {"status": np.array(list(map(STATUSES.index, found)), dtype=int)}

    def forward(self, pairs: CandidatePairs) -> Columns:
        """How many of the two have each status."""
        return {
            f"{how}_{status}": (pairs["status"] == STATUSES.index(status)).sum(axis=1) == count
            for status in STATUSES[1:]
            for how, count in (("one", 1), ("both", 2))
        }
