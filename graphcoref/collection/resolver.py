"""A loaded model, ready for documents."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy, deepcopy
from operator import itemgetter
from pathlib import Path
from typing import Any, Literal

import numpy as np

from graphcoref.collection.backends import Backend, LocalBackend
from graphcoref.collection.blocks import Limits
from graphcoref.collection.catalog import MentionCatalog
from graphcoref.collection.constraints import collection_constraints
from graphcoref.collection.identity import content_key as content_key
from graphcoref.collection.linker import CollectionLinker
from graphcoref.collection.store import DocumentStore
from graphcoref.collection.tasks import Tools
from graphcoref.collection.wordings import chosen_names
from graphcoref.data import KINDS, Document, Result
from graphcoref.errors import ConfigError, suggest
from graphcoref.findings.assembly import assemble
from graphcoref.formats import as_documents
from graphcoref.formats.corrections import GivenCorrections, as_corrections
from graphcoref.graphs.dependency.features.pretrained import TRAINING, Runtime
from graphcoref.graphs.table import MentionTable
from graphcoref.model.manifest import Manifest
from graphcoref.model.model import Graphs, Model
from graphcoref.model.outcome import Linking
from graphcoref.parsers import Parser

Threshold = float | Mapping[str, float] | None


class Resolver:
    """Finds the event and entity chains of documents. `graphcoref.load` makes one."""

    def __init__(
        self,
        model: Model,
        manifest: Manifest,
        parser: Parser,
        *,
        runtime: Runtime = TRAINING,
        folder: Path | None = None,
    ) -> None:
        self.model = model.eval()
        self.manifest = manifest
        self.parser = parser
        self.runtime = runtime
        self.folder = folder  # where the model is stored, if anywhere
        self.limits = Limits()

    def __repr__(self) -> str:
        return f"<Resolver {self.manifest.name}>"

    def resolve(
        self,
        documents: Iterable[Any],
        *,
        threshold: Threshold = None,
        scope: Literal["collection", "document"] = "collection",
        corrections: GivenCorrections | None = None,
        backend: Backend | None = None,
    ) -> Result:
        """Resolves strings, dicts as in JSON Lines input, Documents or spaCy Docs.

        `threshold` is the merge probability at which contraction stops: one for both kinds, or
        one by kind. With `scope="document"`, no chain leaves its document. `corrections` is
        a file, or dicts like its lines. `backend` runs the work elsewhere, with the same result.
        """
        if scope not in ("collection", "document"):
            raise ConfigError(
                f'unknown scope "{scope}". {suggest(scope, ["collection", "document"])}'
            )
        corrections = as_corrections(corrections)
        linker = self.linker(threshold, backend, across_documents=scope == "collection")
        given = as_documents(documents)
        keyed = sorted(zip(map(self.key, given), given, strict=True), key=itemgetter(0))
        with DocumentStore.temporary() as store:
            linker.read(dict(keyed), store)
            catalog = MentionCatalog(store, [key for key, _ in keyed])
            constraints = collection_constraints(
                catalog,
                corrections,
                ids=[document.id for _, document in keyed],
                texts=[document.text for _, document in keyed],
                fetch=lambda number: store.document(*keyed[number]),
                dated=self.model.config.reads_dates,
                across_documents=linker.across_documents,
            )
            linking = linker.link(catalog, constraints, Linking.empty(), stored=0)
            found = [store.document(key, document) for key, document in keyed]
        order = [document.id for document in given]
        names = chosen_names(found, linking.labels, corrections)
        return assemble(
            found, catalog.arguments, linking, order=order, model=self.manifest.name, names=names
        )

    def graphs(self, documents: Iterable[Any], *, threshold: Threshold = None) -> Graphs:
        """The graphs that `resolve` builds, kept whole: meant for a few documents."""
        with self.runtime.active():
            return self.model(self._parsed(as_documents(documents)), self.thresholds(threshold))

    def read(self, documents: Sequence[Document]) -> tuple[list[Document], MentionTable | None]:
        """Parses and reads documents, in an order that depends on their content alone."""
        with self.runtime.active():
            return self.model.read(self._parsed(documents))

    def following(self, convention: str) -> "Resolver | None":
        """A resolver that marks spans as the named corpus does, if the model has learned how."""
        if (
            convention
            not in self.manifest.corpora.keys() & self.model.detection.detector.conventions
        ):
            return None
        other = copy(self)
        other.model = deepcopy(self.model)
        other.model.detection.detector.convention = convention
        return other

    def linker(
        self, threshold: Threshold, backend: Backend | None, *, across_documents: bool = True
    ) -> CollectionLinker:
        """The stages that read and link a collection of any size, set up for this model."""
        tools, thresholds = Tools(self.model, self.parser, self.runtime), self.thresholds(threshold)
        return CollectionLinker(
            tools, backend or LocalBackend(), self.limits, thresholds, across_documents
        )

    def thresholds(self, threshold: Threshold) -> np.ndarray:
        """The model's threshold for each kind, or the one given instead."""
        chosen = threshold if isinstance(threshold, Mapping) else dict.fromkeys(KINDS, threshold)
        values = self.model.thresholds.numpy().copy()
        for kind, value in chosen.items():
            if kind not in KINDS:
                raise ConfigError(f'threshold: unknown kind "{kind}". {suggest(kind, KINDS)}')
            if value is not None and not 0 <= value <= 1:
                raise ConfigError(f"threshold: {value} is no probability. Choose one from 0 to 1.")
            if value is not None:
                values[KINDS.index(kind)] = value
        return values

    def key(self, document: Document) -> str:
        """A digest of all that this model reads of a document."""
        return content_key(document, dated=self.model.config.reads_dates)

    def _parsed(self, documents: Sequence[Document]) -> list[Document]:
        return self.parser.parse(sorted(documents, key=self.key))
