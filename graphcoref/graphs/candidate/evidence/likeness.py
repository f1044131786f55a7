"""How alike two mentions are: in their stories, their meanings and their words."""

import numpy as np
import torch
from torch import Tensor

from graphcoref.data import ROLES
from graphcoref.errors import ConfigError
from graphcoref.graphs.candidate.columns import bags
from graphcoref.graphs.candidate.columns.meaning import VECTORS
from graphcoref.graphs.candidate.columns.synonyms import sense_vectors
from graphcoref.graphs.candidate.columns.wording import BAGS, SENTENCE_BAGS
from graphcoref.graphs.candidate.cosines import cosine
from graphcoref.graphs.candidate.evidence.base import CandidatePairs, Columns, Evidence
from graphcoref.graphs.candidate.stories import Stories
from graphcoref.graphs.dependency.batch import partner_means
from graphcoref.graphs.library import dgl
from graphcoref.registry import evidence


@evidence.register("story")
class Story(Evidence):
    """How alike the two documents are."""

    columns = Stories.MEASURES

    def forward(self, pairs: CandidatePairs) -> Columns:
        """Each of the measures."""
        measures = pairs.stories.similarities[tuple(pairs["document"].T)]
        return dict(zip(self.columns, measures.T, strict=True))


@evidence.register("meaning")
class Meaning(Evidence):
    """Cosines of the frozen encoder's vectors: of the mentions, and of their partners in roles."""

    columns = (*VECTORS, "partners", *ROLES)

    def forward(self, pairs: CandidatePairs) -> Columns:
        """A cosine for each vector."""
        table = pairs.table
        if VECTORS[0] not in table.columns:
            raise ConfigError(
                "this scorer compares frozen vectors: put a transformer first in features."
            )
        partners = partner_means(table, torch.from_numpy(table["span"]).float())
        return {
            **{name: edge_cosines(pairs, torch.from_numpy(table[name])) for name in VECTORS},
            "partners": edge_cosines(pairs, partners.sum(dim=1)),
            **dict(zip(ROLES, edge_cosines(pairs, partners).T, strict=True)),
        }


@evidence.register("wording")
class Wording(Evidence):
    """Shared words of the mentions, their arguments and their sentences; shared WordNet senses."""

    columns = (*bags.overlap_names(*BAGS, *SENTENCE_BAGS), "senses")

    def forward(self, pairs: CandidatePairs) -> Columns:
        """The overlap of each set."""
        return {
            **bags.overlaps(pairs.table, pairs.rows, *BAGS, *SENTENCE_BAGS),
            "senses": np.sqrt(cosine(sense_vectors(pairs.table["senses"]), pairs.rows)),
        }


def edge_cosines(pairs: CandidatePairs, vectors: Tensor) -> np.ndarray:
    """Maps vectors (mentions, ..., width) to the cosines (pairs, ...) of the two ends."""
    unit = torch.nn.functional.normalize(vectors.float(), dim=-1)
    return dgl.ops.u_dot_v(pairs.graph, unit, unit).squeeze(-1).numpy()
