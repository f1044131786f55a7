"""Adds documents to a collection's chains. Resolving is the case in which there were none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from graphcoref.collection.backends import Backend
from graphcoref.collection.blocks import Limits, split_into_blocks
from graphcoref.collection.catalog import MentionCatalog
from graphcoref.collection.constraints import CollectionConstraints
from graphcoref.collection.cross_block import (
    REPRESENTATIVES,
    cross_block_batches,
    cross_block_pairs,
)
from graphcoref.collection.partition import Partition
from graphcoref.collection.revision import revise
from graphcoref.collection.store import DocumentStore
from graphcoref.collection.tasks import Block, Tools, link_block, read_chunk
from graphcoref.data import Document
from graphcoref.model.outcome import Linking
from graphcoref.model.passages import batches
from graphcoref.parsers.language import warn_unless_english
from graphcoref.progress import track

CROSS_BLOCK_SHARE = 16  # of this many mentions, one is linked a second time, across blocks


@dataclass(frozen=True)
class CollectionLinker:
    """Cuts the work into tasks, by the documents' content alone, and has a backend run them."""

    tools: Tools
    backend: Backend
    limits: Limits
    thresholds: np.ndarray
    across_documents: bool = True

    def read(self, documents: Mapping[str, Document], store: DocumentStore) -> None:
        """Puts the documents in the store under their keys, unless they are there."""
        keys = [key for key in sorted(documents) if key not in store]
        if self.tools.parser.language == "en":
            warn_unless_english([documents[key] for key in keys if documents[key].parse is None])
        sized = ((key, len(documents[key].text)) for key in keys)
        chunks = list(batches(sized, limit=self.limits.chunk))
        work = ([documents[key] for key in chunk] for chunk in chunks)
        done = self.backend.map(read_chunk, self.tools, work)
        for chunk, readings in zip(track(chunks, "Batches of documents"), done, strict=True):
            store.put(dict(zip(chunk, readings, strict=True)))

    def link(
        self,
        catalog: MentionCatalog,
        constraints: CollectionConstraints,
        earlier: Linking,
        *,
        stored: int,
        neighbours: np.ndarray | None = None,
        weights: np.ndarray | None = None,
    ) -> Linking:
        """The chains of the whole catalog, given those of its first `stored` documents.

        Only the `neighbours` among those, or else all, are linked anew together with the others.
        `weights` (mentions,) says how many of an index's mentions each row stands for.
        """
        fresh = int(catalog.firsts[stored])
        labels = np.append(earlier.labels, np.arange(fresh, len(catalog)))
        confidence = np.append(earlier.confidence, np.zeros(len(catalog) - fresh, np.float32))
        start = Linking(labels, confidence, earlier.pairs, earlier.scores)
        partition = Partition.obeying(start, constraints)
        if fresh == len(catalog):
            return partition.linking

        active, limits = np.arange(len(catalog.keys)), self.limits
        if neighbours is not None:
            active, limits = np.append(neighbours, active[stored:]), replace(limits, exact=0)
        split = split_into_blocks(catalog.sketches[active], catalog.sizes[active], limits)
        blocks = [active[block] for block in split]
        work = [(catalog.rows_of(documents), documents) for documents in blocks]
        work = [(rows, documents) for rows, documents in work if (rows >= fresh).any()]
        singletons = replace(Linking.empty(), labels=np.arange(len(catalog)), confidence=confidence)
        # Each of two same names first gathers its own chain: once "Zephyr" and "Nimbus" were one,
        # "Zephyr Labs" and "Nimbus Group" would clash, and only one of them could join.
        shown = replace(constraints, same=constraints.same[:0])
        found = self._link(catalog, Partition.obeying(singletons, shown), work, None)
        if fresh:
            partition = revise(partition, found, catalog["document"], fresh=fresh)
        else:
            partition = partition.absorb(found, fresh=0)

        homes = np.arange(len(catalog.keys))
        for number, documents in enumerate(blocks, len(homes)):
            homes[documents] = number
        if self.across_documents and np.ptp(homes):
            partition = self._join(catalog, partition, homes, fresh, weights)
        return partition.linking

    def _join(
        self,
        catalog: MentionCatalog,
        partition: Partition,
        homes: np.ndarray,
        fresh: int,
        weights: np.ndarray | None,
    ) -> Partition:
        """Links chains of different blocks through their representatives."""
        new, cap = len(catalog) - fresh, max(self.limits.cross_block, 2 * REPRESENTATIVES)
        budget = max(new // CROSS_BLOCK_SHARE, cap)
        lengths = np.bincount(partition.labels, weights)
        crossings = cross_block_pairs(
            catalog, partition.labels, homes, fresh=fresh, budget=budget, lengths=lengths
        )
        settled = homes[catalog["document"]]
        while len(crossings):
            work, met = [], np.empty(partition.labels.max() + 1, dtype=int)
            for number, rows in enumerate(
                cross_block_batches(catalog, partition.labels, crossings, cap=cap)
            ):
                met[partition.labels[rows]] = number
                work.append((rows, np.unique(catalog["document"][rows])))
            crossings = crossings[np.not_equal(*met[partition.labels[crossings]].T)]
            found = self._link(catalog, partition, work, settled)
            partition = partition.absorb(found, fresh=len(catalog))
            crossings = crossings[np.not_equal(*partition.labels[crossings].T)]
        return partition

    def _link(
        self,
        catalog: MentionCatalog,
        partition: Partition,
        work: Sequence[tuple[np.ndarray, np.ndarray]],
        settled: np.ndarray | None,
    ) -> list[tuple[np.ndarray, Linking]]:
        """Links each set of rows, which comes with its documents, from the chains so far."""
        blocks = (
            Block(
                catalog.table(rows, documents),
                partition.within(rows),
                self.thresholds,
                self.across_documents,
                None if settled is None else settled[rows],
            )
            for rows, documents in work
        )
        done = self.backend.map(link_block, self.tools, blocks)
        return [
            (rows, found) for (rows, _), found in zip(track(work, "Linking"), done, strict=True)
        ]
