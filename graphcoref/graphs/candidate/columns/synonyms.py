"""Which triggers can mean the same, by WordNet: "fire" and "sack", "buy" and "purchase"."""

import gzip
from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy import sparse

from graphcoref.files import WEIGHTS
from graphcoref.graphs.candidate.cosines import unit

SYNONYMS = WEIGHTS / "wordnet" / "synonyms.tsv.gz"
RELATIVES = WEIGHTS / "wordnet" / "relatives.txt.gz"
SENSES = 10  # kept for each part of speech
# A word's usual senses count most, and those in its other part of speech least.
_WEIGHTS = np.outer([1, 0.4], np.arange(1, SENSES + 1) ** -0.5).ravel().astype(np.float32)


def senses(lemmas: Sequence[str], head: str, *, verb: bool) -> list[int]:
    """2 × SENSES numbers, padded with 0: the whole trigger's senses, or else its head's."""
    columns = _lexicon().get("_".join(lemmas)) or _lexicon().get(head, "\t")
    parts = [list(map(int, column.split())) for column in columns.split("\t")]
    return [n for part in parts[:: 1 if verb else -1] for n in [*part, *[0] * (SENSES - len(part))]]


def sense_vectors(rows: np.ndarray) -> sparse.csr_array:
    """Maps what `senses` gives (mentions, 2 × SENSES) to weighted sparse vectors.

    Each sense spreads to those within two steps: from "takeover" to "take over", and to "buy".
    """
    mentions, places = rows.nonzero()
    shape = (len(rows), _reach().shape[0])
    own = sparse.csr_array((_WEIGHTS[places], (mentions, rows[mentions, places])), shape=shape)
    return own @ _reach()


@cache
def _reach() -> sparse.csr_array:
    """How much (senses, senses) each sense lends to the others."""
    lines = gzip.decompress(RELATIVES.read_bytes()).decode().split("\n")
    links = [(one, int(other)) for one, line in enumerate(lines, 1) for other in line.split()]
    cells = (np.ones(len(links), np.float32), tuple(np.array(links).T))
    step = unit(sparse.csr_array(cells, shape=(len(lines) + 1,) * 2))
    return sparse.eye_array(len(lines) + 1, dtype=np.float32) + step + step @ step / 2


@cache
def _lexicon() -> dict[str, str]:
    lines = gzip.decompress(SYNONYMS.read_bytes()).decode().splitlines()
    return dict(line.split("\t", 1) for line in lines)
