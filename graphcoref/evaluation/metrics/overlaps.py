"""The contingency table of key chains against response chains."""

import warnings
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from graphcoref.errors import GraphcorefWarning

Chains = Iterable[Iterable[Hashable]]
Integers = NDArray[np.int64]


@dataclass(frozen=True)
class Overlaps:
    """Key chain `rows[i]` and response chain `columns[i]` share `counts[i]` > 0 mentions.

    A block is a separately resolved part of the data; mentions of two blocks never form a pair.
    """

    rows: Integers  # (cells,)
    columns: Integers  # (cells,)
    counts: Integers  # (cells,)
    key_sizes: Integers  # (key chains,)
    response_sizes: Integers  # (response chains,)
    block_sizes: Integers  # (blocks, 3): mentions in the key, in the response, and in both

    @classmethod
    def from_blocks(
        cls, blocks: Iterable[tuple[Chains, Chains]], *, singletons: bool = True
    ) -> "Overlaps":
        """From the key and the response of each block."""
        rows: list[int] = []
        columns: list[int] = []
        key_sizes: list[int] = []
        response_sizes: list[int] = []
        block_sizes = []
        for key, response in blocks:
            row_of = _number_chains(key, key_sizes, side="key", singletons=singletons)
            column_of = _number_chains(
                response, response_sizes, side="response", singletons=singletons
            )
            common = [mention for mention in row_of if mention in column_of]
            rows += map(row_of.__getitem__, common)
            columns += map(column_of.__getitem__, common)
            block_sizes.append((len(row_of), len(column_of), len(common)))
        return cls._count(rows, columns, key_sizes, response_sizes, block_sizes)

    @classmethod
    def from_labels(cls, key: ArrayLike, response: ArrayLike) -> "Overlaps":
        """From two chain labels for each mention, both (mentions,)."""
        if np.ndim(key) != 1 or np.shape(key) != np.shape(response):
            raise ValueError(
                f"Expected two labels a mention, got shapes {np.shape(key)}, {np.shape(response)}."
            )
        _, rows, key_sizes = np.unique(key, return_inverse=True, return_counts=True)
        _, columns, response_sizes = np.unique(response, return_inverse=True, return_counts=True)
        return cls._count(rows, columns, key_sizes, response_sizes, [(len(rows),) * 3])

    @classmethod
    def _count(cls, *lists: ArrayLike) -> "Overlaps":
        rows, columns, key_sizes, response_sizes, blocks = (np.asarray(a, np.int64) for a in lists)
        width = max(len(response_sizes), 1)
        cells, counts = np.unique(rows * width + columns, return_counts=True)
        rows, columns = np.divmod(cells, width)
        return cls(rows, columns, counts, key_sizes, response_sizes, blocks.reshape(-1, 3))


def _number_chains(
    chains: Chains, sizes: list[int], *, side: str, singletons: bool
) -> dict[Hashable, int]:
    """Appends each chain's size to `sizes`, and maps each mention to its chain's index there."""
    numbers: dict[Hashable, int] = {}
    dropped = []
    for chain in chains:
        number, before = len(sizes), len(numbers)
        for mention in chain:
            if mention not in numbers:
                numbers[mention] = number
                newest = mention
            else:
                warnings.warn(
                    f"The {side} repeats the mention {mention!r}. Only the first counts.",
                    GraphcorefWarning,
                    stacklevel=2,
                )
        size = len(numbers) - before
        if size == 1 and not singletons:
            dropped.append(newest)
        elif size:
            sizes.append(size)
    for mention in dropped:
        del numbers[mention]
    return numbers
