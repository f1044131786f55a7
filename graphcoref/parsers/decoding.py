"""The same best trees as Stanza's decoder finds, without most of its work.

To force a single root, Stanza contracts about one cycle for each word, which takes longer than
its networks do. But the best tree of all usually has a single root already.
"""

import numpy as np
from stanza.models.common.chuliu_edmonds import chuliu_edmonds, chuliu_edmonds_one_root


def best_heads(scores: np.ndarray) -> list[int]:
    """Each word's head in the best single-rooted tree; scores are (dependent, head), root first."""
    heads = scores.argmax(axis=1)
    heads[0] = 0
    ancestors = heads
    for _ in range(len(heads).bit_length()):
        ancestors = ancestors[ancestors]
    if ancestors.any():  # some word never reaches the root
        heads = chuliu_edmonds(scores.astype(np.float64))
    if np.count_nonzero(heads[1:] == 0) != 1:
        heads = chuliu_edmonds_one_root(scores)
    return heads[1:].tolist()
