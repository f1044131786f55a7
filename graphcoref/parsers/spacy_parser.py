"""Tags, lemmas and trees from a spaCy pipeline."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from graphcoref.errors import ModelError
from graphcoref.parsers.base import Parser, Window, Word, digest
from graphcoref.parsers.spacy_labels import to_universal


class SpacyParser(Parser):
    """Runs an installed spaCy model, or one in a folder, on our tokens and sentences."""

    def __init__(self, *, model: str) -> None:
        self._model = model

    @property
    def language(self) -> str:
        return self._pipeline.lang

    @cached_property
    def fingerprint(self) -> str:
        files = sorted(path for path in self._pipeline.path.rglob("*") if path.is_file())
        stamps = [(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in files]
        return digest(self._model, stamps)

    def analyse(self, windows: Sequence[Window]) -> list[list[Word]]:
        from spacy.tokens import Doc

        docs = (
            Doc(
                self._pipeline.vocab,
                words=list(words),
                sent_starts=[True] + [False] * (len(words) - 1),
            )
            for words in windows
        )
        return [read_words(doc) for doc in self._pipeline.pipe(docs)]

    @cached_property
    def _pipeline(self) -> Any:
        import spacy

        try:
            pipeline = spacy.load(self._model, exclude=["ner"])
        except (OSError, ValueError, ImportError, AttributeError) as error:
            raise ModelError(
                f'cannot load the spaCy model "{self._model}". Check the name or folder, or '
                f"install it with: python -m spacy download {self._model}"
            ) from error
        assigned = {x for name in pipeline.pipe_names for x in pipeline.get_pipe_meta(name).assigns}
        if "token.dep" not in assigned:
            raise ModelError(
                f'the spaCy model "{self._model}" has no dependency parser. '
                "Choose one that has, such as en_core_web_sm."
            )
        return pipeline


def read_words(doc: Any) -> list[Word]:
    """The tokens of a parsed spaCy `Doc`, with Universal Dependencies heads and relations."""
    words = [
        Word(
            lemma=token.lemma_ or token.text,
            tag=token.pos_ or "X",
            head=-1 if token.head.i == token.i else token.head.i,
            relation=token.dep_ or "dep",
        )
        for token in doc
    ]
    return to_universal(words) if doc.lang_ == "en" else words
