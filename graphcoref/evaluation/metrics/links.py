"""The metrics that are sums over the table's cells. K is a key chain, R a response chain."""

from dataclasses import astuple

import numpy as np
from numpy.typing import NDArray

from graphcoref.evaluation.metrics.overlaps import Overlaps
from graphcoref.evaluation.metrics.scores import Score


def muc(table: Overlaps) -> Score:
    """Vilain et al. 1995: recall = Σ (|K ∩ R| − 1) / Σ (|K| − 1)."""
    return Score.from_counts(
        (table.counts - 1).sum(),
        key=(table.key_sizes - 1).sum(),
        response=(table.response_sizes - 1).sum(),
    )


def b_cubed(table: Overlaps) -> Score:
    """Bagga and Baldwin 1998: recall = Σ (|K ∩ R|² / |K|) / Σ |K|."""
    squares, keys, responses = table.counts**2, table.key_sizes, table.response_sizes
    return Score.from_ratios(
        recall=((squares / keys[table.rows]).sum(), keys.sum()),
        precision=((squares / responses[table.columns]).sum(), responses.sum()),
    )


def lea(table: Overlaps) -> Score:
    """Moosavi and Strube 2016: recall = Σ (|K| pairs(K ∩ R) / pairs(K)) / Σ |K|.

    A singleton has one link, to itself, which is found if it is a singleton on both sides.
    """
    keys, responses = table.key_sizes[table.rows], table.response_sizes[table.columns]
    links = _pairs(table.counts) + ((keys == 1) & (responses == 1))

    def resolved(sizes: NDArray) -> float:
        return (sizes * links / np.maximum(_pairs(sizes), 1)).sum()

    return Score.from_ratios(
        recall=(resolved(keys), table.key_sizes.sum()),
        precision=(resolved(responses), table.response_sizes.sum()),
    )


def pairwise(table: Overlaps) -> Score:
    """Over coreferent pairs: recall = Σ pairs(K ∩ R) / Σ pairs(K)."""
    key, response, common = _links(table)
    return Score.from_counts(common, key=key, response=response)


def blanc(table: Overlaps) -> Score:
    """Luo et al. 2014: the mean of the scores over coreferent and non-coreferent pairs.

    If the key has only one sort of pair, that sort alone counts.
    """
    key_links, response_links, common_links = _links(table)
    key_pairs, response_pairs, common_pairs = _pairs(table.block_sizes).sum(axis=0)
    # Among the mentions that both sides have: the pairs that at least one side links.
    linked = (
        _pairs(np.bincount(table.rows, table.counts)).sum()
        + _pairs(np.bincount(table.columns, table.counts)).sum()
        - common_links
    )
    together = pairwise(table)
    apart = Score.from_counts(
        common_pairs - linked, key=key_pairs - key_links, response=response_pairs - response_links
    )
    if key_links == 0:
        return apart
    if key_links == key_pairs:
        return together
    return Score(*np.mean([astuple(together), astuple(apart)], axis=0).tolist())


def _links(table: Overlaps) -> list[int]:
    """The number of coreferent pairs in the key, in the response, and in both."""
    return [_pairs(sizes).sum() for sizes in (table.key_sizes, table.response_sizes, table.counts)]


def _pairs(sizes: NDArray) -> NDArray:
    return sizes * (sizes - 1) // 2
