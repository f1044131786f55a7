"""Finds the chains that blocks have kept apart, and the few mentions that will speak for each."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from graphcoref.collection.blocks import contract_capped, fill, unit
from graphcoref.collection.catalog import MentionCatalog
from graphcoref.graphs.candidate.neighbours import nearest
from graphcoref.graphs.cluster.edges import highest
from graphcoref.graphs.table import ranks

REPRESENTATIVES = 3  # mentions that speak for a chain
RIVALS = 3  # chains of other blocks that a chain is compared with, for each of its head words
HOMONYMS = 4  # chains of one block that are considered for each head word, longest first
RELATED = 0.2  # chains whose stories are less alike than this are not compared...
NAME_BONUS = 0.3  # ...but a shared name counts for this much


def cross_block_pairs(
    catalog: MentionCatalog,
    labels: np.ndarray,
    blocks: np.ndarray,
    *,
    fresh: int,
    budget: int,
    lengths: np.ndarray,
) -> np.ndarray:
    """Pairs (pairs, 2) of mentions whose chains may be one, likeliest and longest first.

    The two chains share a head word and lie in different `blocks` (documents,), and one has a
    row from `fresh` on. In all, the chains have at most `budget` representatives. After a first
    pass, chains also meet the longest one of their name, at no cost to the budget. `lengths`
    (chains,) also counts the mentions that an index holds beyond the catalog.
    """
    sizes, homes = np.bincount(labels), _highest(labels, blocks[catalog["document"]])
    asking = _highest(labels, np.arange(len(labels))) >= fresh
    cells = (np.ones(len(labels), np.float32), (labels, catalog["document"]))
    documents = sparse.csr_array(cells, shape=(len(sizes), len(blocks))).sign()
    reach = np.diff(documents.indptr).clip(max=16).astype(np.float32) ** 0.25

    found, weights = [np.empty((0, 2), dtype=int)], [np.empty(0)]
    by_name = [np.empty((0, 2), dtype=int)]
    for rows in _namesakes(catalog, labels, homes, asking):
        chains, named = labels[rows], catalog["named"][rows]
        if catalog.two_passes and named.any():
            longest = np.flatnonzero(named)[lengths[chains[named]].argmax()]
            others = (
                named
                & (homes[chains] != homes[chains[longest]])
                & (asking[chains] | asking[chains[longest]])
            )
            by_name.append(np.column_stack(np.broadcast_arrays(rows[longest], rows[others])))
        stories = unit(documents[chains] @ catalog.sketches)
        keys = np.column_stack([stories, named * np.float32(NAME_BONUS**0.5)])
        own = np.flatnonzero(asking[chains])
        pairs = nearest(keys * reach[chains, None], RIVALS, apart=[homes[chains]], asking=own)
        likeness = np.einsum("pw,pw->p", keys[pairs[:, 0]], keys[pairs[:, 1]])
        found.append(rows[pairs[likeness >= RELATED]])
        weights.append((likeness * reach[chains[pairs]].prod(axis=1))[likeness >= RELATED])

    pairs = np.vstack(found)[(-np.concatenate(weights)).argsort(kind="stable")]
    chains, firsts = np.unique(labels[pairs], return_index=True)
    costs = np.bincount(firsts // 2, sizes[chains].clip(max=REPRESENTATIVES), minlength=len(pairs))
    return np.vstack([*by_name, pairs[costs.cumsum() <= budget]])


def cross_block_batches(
    catalog: MentionCatalog, labels: np.ndarray, crossings: np.ndarray, *, cap: int
) -> list[np.ndarray]:
    """Sets of at most `cap` representatives, in ascending rows, that unite the paired chains."""
    chains, pairs = np.unique(labels[crossings], return_inverse=True)
    rows = _representatives(catalog, labels, np.flatnonzero(np.isin(labels, chains)))
    owners = np.searchsorted(chains, labels[rows])
    groups = contract_capped(pairs.reshape(-1, 2), np.bincount(owners), cap=cap)[owners]
    # Groups from the same documents meet together: those are fetched once, and share arguments.
    places = np.unique(_highest(groups, rows), return_inverse=True)[1]
    return [rows[nodes] for nodes in fill(places[groups], np.ones(len(rows)), cap=cap)]


def _namesakes(
    catalog: MentionCatalog, labels: np.ndarray, homes: np.ndarray, asking: np.ndarray
) -> Iterator[np.ndarray]:
    """For each head word that spans blocks, one mention from each chain that often uses it."""
    words = _words(catalog)
    rows = np.flatnonzero(catalog["representative"])
    rows = rows[np.isin(words[rows], words[rows[asking[labels[rows]]]])]
    _, firsts, uses = np.unique(
        labels[rows] * len(labels) + words[rows], return_index=True, return_counts=True
    )
    rows = rows[firsts]
    often = 4 * uses >= _highest(labels[rows], uses)[labels[rows]]
    rows = rows[often][(-uses[often]).argsort(kind="stable")]
    rows = rows[ranks(homes[labels[rows]] * len(labels) + words[rows]) < HOMONYMS]
    rows = rows[words[rows].argsort(kind="stable")]
    for group in np.split(rows, np.flatnonzero(np.diff(words[rows])) + 1):
        if len(group) > 1 and np.ptp(homes[labels[group]]) and asking[labels[group]].any():
            yield group


def _representatives(catalog: MentionCatalog, labels: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Of these chains' rows, those with the chain's usual words, in different documents."""
    codes = labels[rows] * len(labels) + _words(catalog)[rows]
    _, wording, uses = np.unique(codes, return_inverse=True, return_counts=True)
    rows = rows[np.lexsort([-uses[wording], ~catalog["representative"][rows]])]
    repeats = ranks(labels[rows] * len(catalog.keys) + catalog["document"][rows])
    rows = rows[(repeats > 0).argsort(kind="stable")]
    return np.sort(rows[ranks(labels[rows]) < REPRESENTATIVES])


def _words(catalog: MentionCatalog) -> np.ndarray:
    """A small number (mentions,) for each of the catalog's words."""
    return np.unique(catalog.words(), return_inverse=True)[1]


def _highest(owners: np.ndarray, values: np.ndarray) -> np.ndarray:
    return highest(owners, values, owners.max(initial=-1) + 1)
