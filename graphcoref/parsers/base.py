"""What every parser shares: tokens, windows over long sentences, and batches."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from importlib.metadata import version
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from graphcoref.data import Document, Parse
from graphcoref.errors import InputError
from graphcoref.parsers.language import warn_unless_english
from graphcoref.parsers.sentences import split_sentences
from graphcoref.parsers.spelling import plain_word
from graphcoref.progress import track

# Raise this with any change to this package that alters a parse: caches are keyed by it.
REVISION = 3
WINDOW_TOKENS = 120
BATCH_TOKENS = 2000

Window = tuple[str, ...]


class Word(NamedTuple):
    """A model's analysis of one token."""

    lemma: str
    tag: str
    head: int  # an index into the window; -1 at its root
    relation: str


class Parser(ABC):
    """Fills in documents' sentences and parses. A subclass analyses short lists of words."""

    @property
    @abstractmethod
    def language(self) -> str:
        """The code of the language that the model reads."""

    @property
    @abstractmethod
    def fingerprint(self) -> str:
        """A key that changes whenever the parser's output could."""

    @abstractmethod
    def analyse(self, windows: Sequence[Window]) -> list[list[Word]]:
        """A tree for each of some non-empty windows of equal length."""

    def __getstate__(self) -> dict[str, Any]:
        """A copy for another process leaves out the loaded models, and loads its own."""
        return {
            name: value
            for name, value in vars(self).items()
            if not isinstance(getattr(type(self), name, None), cached_property)
        }

    def parse(self, documents: Sequence[Document]) -> list[Document]:
        """The documents in order, parsed. Given sentences and parses are kept."""
        documents = [self._with_sentences(document) for document in documents]
        pending = [document for document in documents if document.parse is None]
        if pending and self.language == "en":
            warn_unless_english(pending)
        windows = [list(map(_windows, self._sentences(document))) for document in pending]
        distinct = {window for document in windows for sentence in document for window in sentence}
        trees: dict[Window, list[Word]] = {}
        batches = list(_batches(distinct))
        done = self._analyse_each(batches)
        for batch, found in zip(track(batches, "Parsing"), done, strict=True):
            trees.update(zip(batch, found, strict=True))
        parses = (_join(sentences, trees) for sentences in windows)
        return [
            document if document.parse else replace(document, parse=next(parses))
            for document in documents
        ]

    def respell(self, sentences: list[Window]) -> list[Window]:
        """A document's words as the model reads them best; by default, as they are."""
        return sentences

    def _analyse_each(self, batches: Iterable[list[Window]]) -> Iterator[list[list[Word]]]:
        return map(self.analyse, batches)

    def _sentences(self, document: Document) -> list[Window]:
        words = tuple(map(plain_word, document.words))
        return self.respell([words[start:end] for start, end in pairwise(document.sentence_starts)])

    def _with_sentences(self, document: Document) -> Document:
        if document.sentences is not None:
            return document
        if document.parse is not None:
            raise InputError(
                f"{document.source or document.id}: has a parse but no sentences. "
                "Give the tokens that the parse describes, or leave the parse out."
            )
        mentions = [
            span
            for mention in document.mentions or ()
            for span in mention.spans or [(mention.start, mention.end)]
        ]
        sentences = split_sentences(document.text, language=self.language, mentions=mentions)
        return replace(document, sentences=sentences)


def digest(*parts: object) -> str:
    """A fingerprint of a model's parts, together with the rules that make its tokens."""
    return hashlib.sha256(repr((REVISION, version("spacy"), parts)).encode()).hexdigest()[:16]


def _windows(words: Window) -> list[Window]:
    """A sentence, cut at a pause before a parser's time and memory would soar."""
    cuts = [0]
    while len(words) - cuts[-1] > WINDOW_TOKENS:
        places = range(cuts[-1] + WINDOW_TOKENS, cuts[-1] + WINDOW_TOKENS // 2, -1)
        pauses = (place for mark in ".;:," for place in places if words[place - 1] == mark)
        cuts.append(next(pauses, places[0]))
    return [words[left:right] for left, right in pairwise([*cuts, len(words)]) if left < right]


def _batches(windows: Iterable[Window]) -> Iterator[list[Window]]:
    """Batches with no padding, sorted so that the order of documents cannot sway a parse."""
    for length, group in groupby(sorted(sorted(windows), key=len), key=len):
        same_length, size = list(group), BATCH_TOKENS // length
        for start in range(0, len(same_length), size):
            yield same_length[start : start + size]


def _join(sentences: Iterable[list[Window]], trees: Mapping[Window, list[Word]]) -> Parse:
    """One tree a sentence: any later root hangs from the first."""
    words: list[Word] = []
    heads: list[int] = []
    relations: list[str] = []
    for sentence in sentences:
        root = -1
        for window in sentence:
            offset = len(words)
            words += trees[window]
            for token, word in enumerate(trees[window], offset):
                if word.head >= 0:
                    heads.append(offset + word.head)
                    relations.append("dep" if word.relation == "root" else word.relation)
                else:
                    heads.append(root)
                    relations.append("root" if root < 0 else "parataxis")
                    root = token if root < 0 else root
    return Parse(
        lemmas=tuple(word.lemma for word in words),
        tags=tuple(word.tag for word in words),
        heads=tuple(heads),
        relations=tuple(relations),
    )
