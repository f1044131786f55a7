from dataclasses import replace

import numpy as np

from graphcoref.graphs.candidate.evidence.base import CandidatePairs
from graphcoref.graphs.candidate.evidence.statuses import Statuses
from graphcoref.graphs.dependency.graph import dependency_graph
from graphcoref.model.reading import mention_batch
from tests.trees import mention, parsed


def test_a_pair_says_whether_one_or_both_events_are_other_than_stated():
    document = parsed("Sell/VERB/0/root merge/VERB/1/conj close/VERB/1/conj move/VERB/1/conj")
    statuses = zip(document.words, [None, "planned", "planned", "stated"], strict=True)
    events = tuple(replace(mention(document, word, "event"), status=s) for word, s in statuses)
    documents = [replace(document, mentions=events)]
    batch = mention_batch(documents, dependency_graph(documents))
    table = batch.table.with_columns(Statuses().describe(batch))
    found = Statuses()(CandidatePairs(np.array([[0, 1], [1, 2], [0, 3]]), table, None))
    assert {name: held.tolist() for name, held in found.items() if held.any()} == {
        "one_planned": [True, False, False],
        "both_planned": [False, True, False],
    }
