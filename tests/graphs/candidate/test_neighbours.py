import numpy as np

from graphcoref.graphs.candidate.neighbours import folded, nearest


def test_folded_keys_find_the_same_near_copies():
    generator = np.random.default_rng(0)
    keys = generator.standard_normal((200, 900)).astype(np.float32)
    keys = np.vstack([keys, keys + generator.standard_normal(keys.shape).astype(np.float32)])
    narrow = folded(keys, 128)
    assert narrow.shape == (400, 128)
    assert nearest(narrow, 1).tolist() == [[row, (row + 200) % 400] for row in range(400)]
    assert folded(keys, 0) is keys
