"""The two pieces of work that a backend runs: reading some documents, and linking a block."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from graphcoref import registry
from graphcoref.collection.blocks import sketch
from graphcoref.collection.store import (
    ARTICLE_OUTLINE,
    OUTLINE,
    Reading,
    pack,
    pack_document,
    squeeze,
)
from graphcoref.data import Document
from graphcoref.findings.links import with_strongest_links
from graphcoref.graphs.dependency.features.pretrained import Runtime
from graphcoref.graphs.table import MentionTable
from graphcoref.model.model import Model
from graphcoref.model.outcome import Constraints, Linking
from graphcoref.parsers import Parser
from graphcoref.parsers.language import already_checked


@dataclass(frozen=True)
class Tools:
    """What every task needs. A backend sends it to each worker once."""

    model: Model
    parser: Parser
    runtime: Runtime

    def __reduce__(self) -> tuple[Any, ...]:
        return _empty_tools, (), vars(self)


def _empty_tools() -> Tools:
    # Before a pickle imports components, which import one another: the registries' order is safe.
    for known in registry.COMPONENTS:
        known.names()
    return object.__new__(Tools)


@dataclass(frozen=True)
class Block:
    """Mentions that are linked without regard to any others, as arguments of `Model.link`."""

    table: MentionTable
    constraints: Constraints
    thresholds: np.ndarray
    across_documents: bool
    settled: np.ndarray | None


def read_chunk(tools: Tools, documents: Sequence[Document]) -> list[Reading]:
    """Parses and reads each document."""
    with already_checked():  # the collection has had one warning for all its chunks
        parsed = tools.parser.parse(documents)
    with tools.runtime.active():
        found, table = tools.model.read(parsed)
    if table is None:
        columns = {"document": np.empty(0, dtype=int)}
        table = MentionTable(columns, np.empty((0, 3), dtype=int), tools.model.terms(found))
    return [
        _reading(document, table.select_documents(np.array([number])))
        for number, document in enumerate(found)
    ]


def link_block(tools: Tools, block: Block) -> Linking:
    """The block's chains, with only the pairs that hold them together."""
    return with_strongest_links(tools.model.link(**vars(block)))


def _reading(document: Document, table: MentionTable) -> Reading:
    """Packs a parsed document that has its mentions, and the table of that one document."""
    outline = {name: table.columns.get(name, np.empty(0, int)) for name in OUTLINE}
    if "representative" in table.columns:
        outline |= {name: table[name] for name in ARTICLE_OUTLINE}
    floats = {name: rows for name, rows in table.columns.items() if rows.dtype.kind == "f"}
    integers = {name: rows for name, rows in table.columns.items() if name not in floats}
    terms = {"weights": table.terms.data, "buckets": table.terms.indices}
    return Reading(
        pack({**outline, "arguments": table.arguments, "sketch": sketch(table.terms)}),
        pack_document(document),
        pack({**terms, "shape": np.array(table.terms.shape)}),
        squeeze(pack(integers)),  # mostly zeros; vectors do not compress
        pack(floats),
    )
