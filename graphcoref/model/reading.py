"""Reads documents of any length in batches of bounded size, and describes their mentions."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import torch
from scipy import sparse
from torch import Tensor

from graphcoref.data import ROLES, Document, MentionSpan
from graphcoref.graphs import DGLGraph
from graphcoref.graphs.candidate.columns.wording import describe_wording
from graphcoref.graphs.dependency.batch import MentionBatch
from graphcoref.graphs.dependency.frames.network import Roles
from graphcoref.graphs.table import MentionTable
from graphcoref.model.passages import batches, passages
from graphcoref.progress import track
from graphcoref.threads import in_threads

BATCH_TOKENS = 12_000
# The prefixes of the columns that the two passes' scorers add to the table.
ARTICLE, EMBEDDED = "article.", "scorer."

Read = tuple[list[Document], MentionTable | None]


def read_in_batches(
    documents: Sequence[Document],
    read: Callable[[list[Document], list[int]], Read],
    *,
    cut: bool,
) -> Read:
    """Joins what `read` makes of each batch of passages, which come with their documents' numbers.

    Token states live only as long as their batch. Unless `cut`, each passage is a whole document.
    """
    pieces = [
        ((index, passage), len(passage.tokens))
        for index, document in enumerate(documents)
        for passage in (passages(document, tokens=BATCH_TOKENS) if cut else [document])
    ]
    found: list[list[MentionSpan]] = [[] for _ in documents]
    tables, owners = [], []
    work = [
        ([passage for _, passage in batch], [index for index, _ in batch])
        for batch in batches(pieces, limit=BATCH_TOKENS // 2)
    ]
    done = in_threads(lambda batch: read(*batch), work)
    for (_, numbers), (parts, table) in zip(track(work, "Reading"), done, strict=True):
        for index, part in zip(numbers, parts, strict=True):
            found[index] += part.mentions or ()
            owners += [index] * len(part.mentions or ())
        tables += [table] if table else []
    documents = [replace(d, mentions=tuple(m)) for d, m in zip(documents, found, strict=True)]
    if not tables:
        return documents, None
    return documents, MentionTable.concatenate(tables).with_columns({"document": np.array(owners)})


def mention_batch(
    documents: Sequence[Document], graph: DGLGraph, roles: Sequence[Roles] | None = None
) -> MentionBatch:
    """The documents' mentions, with the columns of their wording. The table has no `terms` yet.

    Learned `roles` replace the path rules' as the table's arguments. The columns keep the rules',
    since the first pass is trained before any are learned.
    """
    columns, arguments = describe_wording(documents, [d.mentions or () for d in documents])
    if roles is not None:
        firsts = np.searchsorted(columns["document"], np.arange(len(documents)))
        rows = [
            (first + event, first + entity, ROLES.index(role))
            for first, own in zip(firsts, roles, strict=True)
            for event, entity, role in own
        ]
        arguments = np.array(rows, dtype=int).reshape(-1, 3)
    table = MentionTable(columns, arguments, sparse.csr_array((len(documents), 1)))
    return MentionBatch(documents, graph, table)


def as_columns(embedded: dict[str, Tensor], prefix: str) -> dict[str, np.ndarray]:
    """What a scorer's `embed` returned, as columns of the table."""
    return {prefix + name: rows.numpy() for name, rows in embedded.items()}


def embedded_columns(table: MentionTable, prefix: str) -> dict[str, Tensor]:
    """The inverse of `as_columns`."""
    names = [name for name in table.columns if name.startswith(prefix)]
    return {name.removeprefix(prefix): torch.from_numpy(table[name]) for name in names}
