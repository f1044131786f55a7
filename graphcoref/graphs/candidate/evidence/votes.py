"""What the first pass made of two chains that it left apart."""

import numpy as np
from scipy import sparse

from graphcoref.errors import ConfigError
from graphcoref.graphs.candidate.columns.antecedents import stored_antecedents
from graphcoref.graphs.candidate.evidence.base import CandidatePairs, Columns, Evidence
from graphcoref.registry import evidence


@evidence.register("votes")
class Votes(Evidence):
    """The probability that either chain's mentions gave to antecedents in the other."""

    columns = ("antecedents",)

    def forward(self, pairs: CandidatePairs) -> Columns:
        """It is zero across documents."""
        table = pairs.table
        if "chain" not in table.columns:
            raise ConfigError('evidence: "votes" needs an `article` section. Add one, or drop it.')
        chains = np.unique(table["document"] << 32 | table["chain"], return_inverse=True)[1]
        links, probabilities = stored_antecedents(table)
        votes = sparse.csr_array((probabilities, tuple(chains[links].T)), (len(table), len(table)))
        one, other = chains[pairs.rows.T]
        return {"antecedents": (votes + votes.T)[one, other].clip(max=1) if len(one) else []}
