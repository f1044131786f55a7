"""The `scaling` benchmark in half the time, with the reading of 9,820 articles timed on a sample.

Every tenth batch is parsed and read, and the time of those is multiplied up. The other batches
take their rows from the run on 982 articles, with the terms of their own text and with the
evidence of names scrambled for each copy. All later stages run on all 9,820 articles.
"""

import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from unittest.mock import patch

import numpy as np

from benchmarks import scaling
from benchmarks.articles import copies
from benchmarks.measuring import in_fresh_process
from graphcoref.data import Document
from graphcoref.graphs.dependency import TAGS
from graphcoref.graphs.table import MentionTable
from graphcoref.index.contents import entries
from graphcoref.index.database import reading
from graphcoref.pipeline.shelf import Reading, Shelf
from graphcoref.pipeline.tasks import Tools, read_chunk

EVERY = 10
SAMPLED = ("parser", "encoder", "detection", "describing")


class Sampler:
    """Stands in for `read_chunk`."""

    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf
        self.keys = {entry.id.partition("/")[2]: entry.key for entry in entries(shelf.database)}
        self.calls = self.read = self.replayed = 0
        self.reading_seconds = self.replaying_seconds = 0.0

    def __call__(self, tools: Tools, documents: Sequence[Document]) -> list[Reading]:
        start, characters = time.process_time(), sum(len(each.text) for each in documents)
        self.calls += 1
        if self.calls % EVERY == 1:
            readings = read_chunk(tools, documents)
            self.read += characters
            self.reading_seconds += time.process_time() - start
        else:
            readings = [self._replay(tools, document) for document in documents]
            self.replayed += characters
            self.replaying_seconds += time.process_time() - start
        return readings

    def _replay(self, tools: Tools, document: Document) -> Reading:
        copy, key = int(document.id.partition("/")[0]), self.keys[document.id.partition("/")[2]]
        columns = {name: rows.copy() for name, rows in self.shelf.rows(key)[0].items()}
        if len(columns["document"]):
            named = columns["tag"] == TAGS.index("PROPN")
            for name in ("lemma", "text"):
                columns[name][named] += copy
            for name in ("phrase", "words", "letters"):
                columns[name][named] = np.roll(columns[name][named], copy, axis=1)
            for name in ("names", "sentence_names", "amounts", "sentence_numbers"):
                columns[name] = np.roll(columns[name], copy, axis=1)
        arguments, terms = self.shelf.outline(key)["arguments"], tools.model.terms([document])
        found = self.shelf.document(key, document)
        return Reading.of(found, MentionTable(columns, arguments, terms))


def build(folder: Path, documents: list[Document], source: Path) -> dict[str, float]:
    """`scaling.build`, with the seconds that it would have taken to read every batch."""
    with reading(source) as database:
        index, sampler = scaling.warm_index(folder), Sampler(Shelf(database))
        with (
            patch("benchmarks.scaling.warm_index", lambda _: index),
            patch("graphcoref.pipeline.growth.read_chunk", sampler),
        ):
            figures = scaling.build(folder, documents)
    unread = sampler.replayed / sampler.read
    stages = {name: spent * unread for name, spent in figures.items() if name.startswith(SAMPLED)}
    missing = sampler.reading_seconds * unread - sampler.replaying_seconds
    figures["storing rows"] += missing - sum(stages.values())
    return {
        **figures,
        **{name: figures[name] + spent for name, spent in stages.items()},
        "seconds": figures["seconds"] + missing,
        "seconds really spent": figures["seconds"],
        "share really read": 1 / (1 + unread),
    }


def run() -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        small, large = Path(scratch, "small"), Path(scratch, "large")
        return scaling.report(
            in_fresh_process(scaling.build, small, copies(1)),
            in_fresh_process(build, large, copies(scaling.COPIES), small),
            in_fresh_process(scaling.add, large, scaling.ten_more()),
        )
