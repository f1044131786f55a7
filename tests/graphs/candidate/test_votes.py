import numpy as np
import pytest
from scipy import sparse

from graphcoref.graphs.candidate.evidence.base import CandidatePairs
from graphcoref.graphs.candidate.evidence.votes import Votes
from graphcoref.graphs.cluster.articles import Antecedents
from graphcoref.graphs.table import MentionTable


def test_two_chains_have_the_votes_of_all_their_mentions_in_either_direction():
    columns = {"document": np.array([0, 0, 0, 1]), "chain": np.array([0, 1, 0, 0])}
    table = MentionTable(columns, np.empty((0, 3), int), sparse.csr_array((2, 1)))
    stored = Antecedents(np.array([[0, 1], [1, 2], [0, 2]]), np.array([0.3, 0.1, 0.9]))
    table = table.with_columns(stored.columns(table))

    def votes(pairs):
        return Votes()(CandidatePairs(np.array(pairs, int).reshape(-1, 2), table, None))

    assert votes([[0, 1], [1, 3]])["antecedents"] == pytest.approx([0.4, 0])
    assert len(votes([])["antecedents"]) == 0
