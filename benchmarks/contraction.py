"""Average-linkage contraction on sparse edges, against scipy's linkage on all pairs.

Both are given their scores, so neither pays for scoring or for finding neighbours. Memory is the
growth of a fresh process's peak, from before the scores exist.
"""

import time

import numpy as np
from scipy import sparse
from scipy.cluster import hierarchy
from sklearn.metrics import adjusted_rand_score

from benchmarks.measuring import in_fresh_process, peak_megabytes
from graphcoref.graphs.candidate.graph import unique_pairs
from graphcoref.graphs.candidate.neighbours import nearest
from graphcoref.graphs.cluster.clusterers.contraction import Contraction
from graphcoref.graphs.cluster.edges import CoreferenceEdges
from graphcoref.graphs.cluster.graph import ClusterGraph
from graphcoref.graphs.cluster.policies.linkage import AverageLinkage
from graphcoref.graphs.table import MentionTable

MENTIONS, CANDIDATES, THRESHOLD = 20_000, 20, 0.7


def _vectors() -> np.ndarray:
    """Unit vectors around chains' centres, in chains of 1 to 100 mentions, mostly short."""
    generator = np.random.default_rng(0)
    lengths = generator.zipf(2, MENTIONS).clip(max=100)
    chains = generator.permutation(np.arange(MENTIONS).repeat(lengths)[:MENTIONS])
    centres, noise = generator.standard_normal((2, MENTIONS, 64), dtype=np.float32)
    vectors = centres[chains] + 0.45 * noise
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def _ours(vectors: np.ndarray, pairs: np.ndarray) -> tuple[np.ndarray, float, float]:
    before, parts = peak_megabytes(), np.array_split(pairs, 100)
    scores = np.concatenate([vectors[part].prod(axis=1).sum(axis=1) for part in parts])
    start, zeros = time.process_time(), np.zeros(MENTIONS, dtype=int)
    table = MentionTable({"kind": zeros, "document": zeros}, pairs[:0], sparse.csr_array((1, 1)))
    graph = ClusterGraph.of_mentions(table, CoreferenceEdges.of_pairs(pairs, scores))
    final = Contraction()(graph, AverageLinkage(), np.full(2, THRESHOLD))
    return final.graph.labels, time.process_time() - start, peak_megabytes() - before


def _scipys(vectors: np.ndarray) -> tuple[np.ndarray, float, float]:
    before, distances, at = peak_megabytes(), np.empty(MENTIONS * (MENTIONS - 1) // 2), 0
    for row, vector in enumerate(vectors, 1):
        distances[at : at + MENTIONS - row] = 1 - vectors[row:] @ vector
        at += MENTIONS - row
    start = time.process_time()
    tree = hierarchy.linkage(distances, "average")
    labels = hierarchy.fcluster(tree, 1 - THRESHOLD, "distance")
    return labels, time.process_time() - start, peak_megabytes() - before


def run() -> dict[str, float]:
    vectors = _vectors()
    pairs = unique_pairs(nearest(vectors, CANDIDATES), MENTIONS)
    labels, spent, memory = in_fresh_process(_ours, vectors, pairs)
    their_labels, their_seconds, their_memory = in_fresh_process(_scipys, vectors)
    return {
        "seconds": spent,
        "scipy seconds": their_seconds,
        "speedup": their_seconds / spent,
        "megabytes": memory,
        "scipy megabytes": their_memory,
        "share of scipy's memory": memory / their_memory,
        "agreement (adjusted Rand index)": adjusted_rand_score(their_labels, labels),
    }
