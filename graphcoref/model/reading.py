"""The stage that sees each document alone: from its parse to rows of the mention table."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from scipy import sparse
from torch import Tensor

from graphcoref.data import Document, MentionSpan
from graphcoref.graphs import DGLGraph
from graphcoref.graphs.candidate.evidence.meaning import describe_meaning
from graphcoref.graphs.candidate.evidence.wording import describe_wording
from graphcoref.graphs.dependency.batch import MentionBatch
from graphcoref.graphs.dependency.graph import dependency_graph
from graphcoref.graphs.table import MentionTable
from graphcoref.model.networks import Model
from graphcoref.model.passages import batches, passages
from graphcoref.progress import track

BATCH_TOKENS = 12_000
EMBEDDED = "scorer."  # the prefix of the columns that the scorer adds to the table


@torch.no_grad()
def read(model: Model, documents: Sequence[Document]) -> tuple[list[Document], MentionTable | None]:
    """Parsed documents with their mentions filled in, and the table of those, if there are any.

    Token states live for one batch only, however long or many the documents are.
    """
    pieces = [
        ((index, passage), len(passage.tokens))
        for index, document in enumerate(documents)
        for passage in passages(document, tokens=BATCH_TOKENS)
    ]
    found: list[list[MentionSpan]] = [[] for _ in documents]
    tables, owners = [], []
    for batch in track(list(batches(pieces, limit=BATCH_TOKENS)), "Reading"):
        mentions, table = _read_batch(model, [passage for _, passage in batch])
        for (index, _), spans in zip(batch, mentions, strict=True):
            found[index] += spans
            owners += [index] * len(spans)
        tables += [table] if table else []

    documents = [replace(d, mentions=tuple(m)) for d, m in zip(documents, found, strict=True)]
    if not tables:
        return documents, None
    table = MentionTable.concatenate(tables)
    columns = {**table.columns, "document": np.array(owners)}
    return documents, MentionTable(columns, table.arguments, model.terms(documents))


def describe(
    model: Model, documents: Sequence[Document], graph: DGLGraph, prepared: Sequence[Tensor]
) -> MentionTable:
    """The untrained columns for the documents' mentions. The table has no `terms` yet."""
    columns, arguments = describe_wording(documents, [d.mentions or () for d in documents])
    table = MentionTable(columns, arguments, sparse.csr_array((len(documents), 1)))
    batch = MentionBatch(documents, graph, table)
    columns |= describe_meaning(batch, model.pairs.features.each[0], prepared[0])
    return table


def embedded_columns(table: MentionTable) -> dict[str, Tensor]:
    """What the scorer's `embed` returned for the table's mentions."""
    names = [name for name in table.columns if name.startswith(EMBEDDED)]
    return {name.removeprefix(EMBEDDED): torch.from_numpy(table[name]) for name in names}


def _read_batch(
    model: Model, documents: Sequence[Document]
) -> tuple[list[list[MentionSpan]], MentionTable | None]:
    graph, prepared = dependency_graph(documents), model.pairs.features.prepare(documents)
    mentions = model.detection.detector(documents, graph, model.detection.features(prepared))
    if not any(mentions):
        return mentions, None
    documents = [replace(d, mentions=tuple(m)) for d, m in zip(documents, mentions, strict=True)]
    table = describe(model, documents, graph, prepared)
    embedded = model.pairs.embed(MentionBatch(documents, graph, table), prepared)
    table.columns.update({EMBEDDED + name: rows.numpy() for name, rows in embedded.items()})
    return mentions, table
