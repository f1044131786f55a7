"""Evidence that two events are two: other days, figures or participants."""

import numpy as np

from graphcoref.errors import ConfigError
from graphcoref.graphs.candidate.columns import bags
from graphcoref.graphs.candidate.columns.events import CALENDAR, CLAUSE_BAGS, describe_events
from graphcoref.graphs.candidate.columns.profiles import CAST, EVENT_BAGS
from graphcoref.graphs.candidate.evidence.base import CandidatePairs, Columns, Evidence
from graphcoref.graphs.dependency.batch import MentionBatch
from graphcoref.registry import evidence

GAPS = (1, 4, 30)  # days between two articles
COMPARED = (*EVENT_BAGS, *CLAUSE_BAGS[1:], "article_days", "article_places")


@evidence.register("events")
class Events(Evidence):
    """Compares the profiles of events, and of times, with the articles' dates to fall back on."""

    columns = (
        *bags.overlap_names(*COMPARED),
        *("swapped_roles", "weekday_with_month", "one_dated", "both_speech", "one_speech"),
        *(f"{how}_{gap}" for how in ("within", "beyond") for gap in GAPS),
    )

    def describe(self, batch: MentionBatch) -> dict[str, np.ndarray]:
        """Each mention's own day, figures and clause."""
        return describe_events(batch)

    def forward(self, pairs: CandidatePairs) -> Columns:
        """What only one side says is no conflict."""
        if "article_days" not in pairs.table.columns:
            raise ConfigError('evidence: "events" needs an `article` section. Add one, or drop it.')
        said = {name: pairs[f"chain_{name}"].max(axis=2) > 0 for name in CALENDAR}
        recent, earlier = said["weekday"], said["month"] | said["year"]
        agents, patients = (pairs[name] for name in CAST[:2])
        gap = np.ptp(pairs["published"], axis=1)
        dated = pairs["published"].all(axis=1) & ~pairs.same("document")
        return {
            **bags.overlaps(pairs.table, pairs.rows, *COMPARED),
            "swapped_roles": (agents & patients[:, ::-1]).any(axis=2).mean(axis=1),
            "weekday_with_month": ((recent & ~earlier) & (earlier & ~recent)[:, ::-1]).any(axis=1),
            "one_dated": np.any(list(said.values()), axis=0).sum(axis=1) == 1,
            "both_speech": pairs["speech"].all(axis=1),
            "one_speech": ~pairs.same("speech"),
            **{f"within_{days}": dated & (gap <= days) for days in GAPS},
            **{f"beyond_{days}": dated & (gap > days) for days in GAPS},
        }
