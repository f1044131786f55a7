"""Parses and costly features, kept on disk under a digest of all that they depend on."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, TypeVar

import safetensors.torch
import torch
from safetensors import SafetensorError
from torch import Tensor

from graphcoref.config import Component
from graphcoref.data import Document, Parse
from graphcoref.files import cache_folder, replacing, write_text
from graphcoref.graphs.dependency.features import TokenFeatures
from graphcoref.model.passages import batches
from graphcoref.model.reading import BATCH_TOKENS
from graphcoref.model.storage import PROBE
from graphcoref.parsers import Parser
from graphcoref.progress import track

Value = TypeVar("Value")


def digest(*parts: object) -> str:
    """A name for some plain data."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:24]


class Latest:
    """Holds one value, which is too big to keep for every key."""

    def __init__(self) -> None:
        self._key = ""
        self._value: Any = None

    def get(self, key: object, make: Callable[[], Value]) -> Value:
        """The value held if it was made for this key, or else a new one."""
        if digest(key) != self._key:
            self._key, self._value = "", None
            self._key, self._value = digest(key), make()
        return self._value


class CachingParser(Parser):
    """Another parser, which parses each document once ever."""

    def __init__(self, parser: Parser) -> None:
        self.parser = parser

    @property
    def language(self) -> str:
        """That of the other parser."""
        return self.parser.language

    @property
    def fingerprint(self) -> str:
        """That of the other parser."""
        return self.parser.fingerprint

    def analyse(self, windows: Sequence[tuple[str, ...]]) -> list:
        """Asks the other parser."""
        return self.parser.analyse(windows)

    def parse(self, documents: Sequence[Document]) -> list[Document]:
        """The documents in order, parsed."""
        folder = cache_folder() / "parses" / self.fingerprint
        paths = [folder / digest(d.text, d.sentences or d.mentions) for d in documents]
        known = [
            d if d.parse else _stored_parse(d, path)
            for d, path in zip(documents, paths, strict=True)
        ]
        missing = [index for index, document in enumerate(known) if document.parse is None]
        for index, parsed in zip(
            missing, self.parser.parse([known[i] for i in missing]), strict=True
        ):
            assert parsed.parse is not None
            write_text(paths[index], json.dumps([parsed.sentences, asdict(parsed.parse)]))
            known[index] = parsed
        return known


def _stored_parse(document: Document, path: Path) -> Document:
    try:
        sentences, columns = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return document
    return replace(
        document,
        sentences=tuple(tuple(map(tuple, sentence)) for sentence in sentences),
        parse=Parse(**{name: tuple(column) for name, column in columns.items()}),
    )


@torch.no_grad()
def prepare_each(
    feature: TokenFeatures, settings: Component, documents: Sequence[Document]
) -> list[Tensor]:
    """What `feature.prepare` gives for each document, from disk where that is quicker."""
    # The probe notices a changed encoder; rounding lets the last digits differ between machines.
    probe = feature.prepare([PROBE]).float().abs().mean().round(decimals=3).item()
    folder = cache_folder() / "features" / digest(settings.model_dump(), probe)
    paths = [folder / digest(document.words, document.sentence_starts) for document in documents]
    prepared = {i: rows for i, path in enumerate(paths) if (rows := _stored_rows(path)) is not None}
    missing = ((i, len(d.tokens)) for i, d in enumerate(documents) if i not in prepared)
    for batch in track(list(batches(missing, limit=BATCH_TOKENS)), f"Features: {settings.name}"):
        together = feature.prepare([documents[index] for index in batch])
        for index, rows in zip(
            batch, together.split([len(documents[i].tokens) for i in batch]), strict=True
        ):
            prepared[index] = rows
            if feature.costly:
                with replacing(paths[index]) as scratch:
                    scratch.write_bytes(safetensors.torch.save({"rows": rows.clone()}))
    return [prepared[index] for index in range(len(documents))]


def _stored_rows(path: Path) -> Tensor | None:
    try:
        return safetensors.torch.load(path.read_bytes())["rows"]
    except (OSError, SafetensorError):
        return None
