"""Adds documents to a collection's chains. Resolving is the case in which there were none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from graphcoref.backends import Backend
from graphcoref.data import Document
from graphcoref.graphs.neighbours import search
from graphcoref.parsers.language import warn_unless_english
from graphcoref.pipeline.archive import Archive
from graphcoref.pipeline.blocks import Limits, split_into_blocks
from graphcoref.pipeline.linking import Constraints, Linking
from graphcoref.pipeline.partition import Partition
from graphcoref.pipeline.passages import batches
from graphcoref.pipeline.revision import revise
from graphcoref.pipeline.seams import DELEGATES, find_seams, meetings
from graphcoref.pipeline.shelf import Shelf
from graphcoref.pipeline.tasks import Block, Tools, link_block, read_chunk
from graphcoref.progress import track

COMPANY = 20  # a new document is linked together with up to this many earlier ones...
KINDRED = 0.1  # ...that are at least this much like it
SEAM_SHARE = 16  # of this many mentions, one is linked a second time, across blocks


@dataclass(frozen=True)
class Growth:
    """Cuts the work into tasks, by the documents' content alone, and has a backend run them."""

    tools: Tools
    backend: Backend
    limits: Limits
    thresholds: np.ndarray
    across_documents: bool = True

    def read(self, documents: Mapping[str, Document], shelf: Shelf) -> None:
        """Puts the documents on the shelf under their keys, unless they are there."""
        keys = [key for key in sorted(documents) if key not in shelf]
        if self.tools.parser.language == "en":
            warn_unless_english([documents[key] for key in keys if documents[key].parse is None])
        sized = ((key, len(documents[key].text)) for key in keys)
        chunks = list(batches(sized, limit=self.limits.chunk))
        work = ([documents[key] for key in chunk] for chunk in chunks)
        done = self.backend.map(read_chunk, self.tools, work)
        for chunk, readings in zip(track(chunks, "Batches of documents"), done, strict=True):
            shelf.put(dict(zip(chunk, readings, strict=True)))

    def link(
        self, archive: Archive, constraints: Constraints, earlier: Linking, *, stored: int
    ) -> Linking:
        """The chains of the whole archive, given those of its first `stored` documents."""
        fresh = int(archive.firsts[stored])
        labels = np.append(earlier.labels, np.arange(fresh, len(archive)))
        confidence = np.append(earlier.confidence, np.zeros(len(archive) - fresh, np.float32))
        start = Linking(labels, confidence, earlier.pairs, earlier.scores)
        partition = Partition.obeying(start, constraints)
        if fresh == len(archive):
            return partition.linking

        active = np.append(_company(archive, stored), np.arange(stored, len(archive.keys)))
        limits = replace(self.limits, exact=0)
        if 2 * len(active) >= len(archive.keys):  # then all of them cost little more
            active, limits = np.arange(len(archive.keys)), self.limits
        split = split_into_blocks(archive.sketches[active], archive.sizes[active], limits)
        blocks = [active[block] for block in split]
        work = [(archive.rows_of(documents), documents) for documents in blocks]
        work = [(rows, documents) for rows, documents in work if (rows >= fresh).any()]
        singletons = replace(Linking.empty(), labels=np.arange(len(archive)), confidence=confidence)
        found = self._link(archive, Partition.obeying(singletons, constraints), work, None)
        if fresh:
            partition = revise(partition, found, archive["document"], fresh=fresh)
        else:
            partition = partition.absorb(found, fresh=0)

        homes = np.arange(len(archive.keys))
        for number, documents in enumerate(blocks, len(homes)):
            homes[documents] = number
        if self.across_documents and np.ptp(homes):
            partition = self._join(archive, partition, homes, fresh)
        return partition.linking

    def _join(
        self, archive: Archive, partition: Partition, homes: np.ndarray, fresh: int
    ) -> Partition:
        """Links chains of different blocks through their delegates."""
        new, cap = len(archive) - fresh, max(self.limits.meeting, 2 * DELEGATES)
        budget = max(new // SEAM_SHARE, cap)
        seams = find_seams(archive, partition.labels, homes, fresh=fresh, budget=budget)
        settled = homes[archive["document"]]
        while len(seams):
            work, met = [], np.empty(partition.labels.max() + 1, dtype=int)
            for number, rows in enumerate(meetings(archive, partition.labels, seams, cap=cap)):
                met[partition.labels[rows]] = number
                work.append((rows, np.unique(archive["document"][rows])))
            seams = seams[np.not_equal(*met[partition.labels[seams]].T)]
            found = self._link(archive, partition, work, settled)
            partition = partition.absorb(found, fresh=len(archive))
            seams = seams[np.not_equal(*partition.labels[seams].T)]
        return partition

    def _link(
        self,
        archive: Archive,
        partition: Partition,
        work: Sequence[tuple[np.ndarray, np.ndarray]],
        settled: np.ndarray | None,
    ) -> list[tuple[np.ndarray, Linking]]:
        """Links each set of rows, which comes with its documents, from the chains so far."""
        blocks = (
            Block(
                archive.table(rows, documents),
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


def _company(archive: Archive, stored: int) -> np.ndarray:
    """The stored documents that are most like the new ones."""
    if not stored:
        return np.empty(0, dtype=int)
    similarities, found = search(archive.sketches[stored:], archive.sketches[:stored], COMPANY)
    return np.unique(found[similarities >= KINDRED])
