import numpy as np

from graphcoref.collection.index.numbering import chain_code, chain_id, renumber


def ids_after(old, labels, issued):
    codes = np.array([chain_code(name) for name in old], dtype=int)
    numbering = renumber(codes, np.array(labels), np.zeros(len(labels), dtype=int), [issued, 0])
    merges = {chain_id(lost): chain_id(kept) for lost, kept in numbering.merges}
    return list(map(chain_id, numbering.codes.tolist())), merges


def test_the_longer_chain_keeps_its_id_in_a_merge():
    assert ids_after(["ev1", "ev2", "ev2"], [0, 0, 0, 0], 2) == (["ev2"] * 4, {"ev1": "ev2"})


def test_of_equal_chains_the_older_keeps_its_id():
    assert ids_after(["ev7", "ev3"], [0, 0], 7) == (["ev3", "ev3"], {"ev7": "ev3"})


def test_the_smaller_part_of_a_split_gets_a_number_never_used():
    assert ids_after(["ev1"] * 3, [0, 1, 1], 9) == (["ev10", "ev1", "ev1"], {})
