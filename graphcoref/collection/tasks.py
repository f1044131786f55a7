"""The two pieces of work that a backend runs: reading some documents, and linking a block."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from graphcoref import registry
from graphcoref.collection.store import Reading
from graphcoref.data import Document
from graphcoref.findings.assembly import with_strongest_links
from graphcoref.graphs.dependency.features.pretrained import Runtime
from graphcoref.graphs.table import MentionTable
from graphcoref.model.linking import Constraints, Linking
from graphcoref.model.model import Model
from graphcoref.parsers import Parser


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
    with warnings.catch_warnings():
        # The collection has had one such warning for all its chunks.
        warnings.filterwarnings("ignore", "(?s).*the text is not English")
        parsed = tools.parser.parse(documents)
    with tools.runtime.active():
        found, table = tools.model.read(parsed)
    if table is None:
        columns = {"document": np.empty(0, dtype=int)}
        table = MentionTable(columns, np.empty((0, 3), dtype=int), tools.model.terms(found))
    return [
        Reading.of(document, table.select_documents(np.array([number])))
        for number, document in enumerate(found)
    ]


def link_block(tools: Tools, block: Block) -> Linking:
    """The block's chains, with only the pairs that hold them together."""
    return with_strongest_links(tools.model.link(**vars(block)))
