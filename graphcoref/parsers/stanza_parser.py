"""Tags, lemmas and trees from any models that are laid out as Stanza's are."""

import hashlib
import json
import os
from collections.abc import Sequence
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any

from graphcoref.errors import ModelError
from graphcoref.parsers.base import Parser, Window, Word, digest
from graphcoref.parsers.headlines import in_sentence_case
from graphcoref.parsers.lemmas import Lemmatizer

_LARGEST_HASHED = 20_000_000


class StanzaParser(Parser):
    """Runs Stanza's tagger, lemmatiser and parser on our tokens. It never downloads."""

    def __init__(self, *, folder: Path | None = None, language: str = "en") -> None:
        """`folder` holds resources.json; by default it is where `stanza.download` writes."""
        self._given_folder = folder
        self._language = language

    @cached_property
    def language(self) -> str:
        """Stanza files some languages under another code than they are fetched by: zh-hans."""
        try:
            return json.loads((self._root / "resources.json").read_bytes())[self._language]["alias"]
        except (OSError, ValueError, LookupError, TypeError):
            return self._language

    @cached_property
    def fingerprint(self) -> str:
        files = [self._folder / "resources.json", *self._folder.glob(f"{self.language}/*/*.pt")]
        return digest(version("stanza"), self.language, *map(_identify, sorted(files)))

    def respell(self, sentences: list[Window]) -> list[Window]:
        if self.language != "en" or self._lemmatizer is None:
            return sentences
        return in_sentence_case(sentences, is_common=self._lemmatizer.is_common)

    def analyse(self, windows: Sequence[Window]) -> list[list[Word]]:
        import stanza

        document = stanza.Document(
            [[{"id": at, "text": text} for at, text in enumerate(words, 1)] for words in windows]
        )
        self._processors["pos"].process(document)
        if self._lemmatizer is None:
            self._processors["lemma"].process(document)
        else:
            for word in document.iter_words():
                word.lemma = self._lemmatizer(word.text, word.upos)
        self._processors["depparse"].process(document)
        return [
            [Word(w.lemma or w.text, w.upos, w.head - 1, w.deprel) for w in sentence.words]
            for sentence in document.sentences
        ]

    @cached_property
    def _root(self) -> Path:
        if folder := self._given_folder or os.environ.get("STANZA_RESOURCES_DIR"):
            return Path(folder)
        from stanza.resources.common import DEFAULT_MODEL_DIR

        return Path(DEFAULT_MODEL_DIR)

    @cached_property
    def _folder(self) -> Path:
        """The root, once it has proved to hold the language."""
        folder = self._root
        if not (folder / "resources.json").is_file() or not (folder / self.language).is_dir():
            raise ModelError(f'{folder}: no Stanza models for "{self.language}". {self._remedy}')
        return folder

    @property
    def _remedy(self) -> str:
        if self._given_folder:
            return "Restore the folder, with its resources.json, or choose another parser."
        return f"Fetch them with: python -c \"import stanza; stanza.download('{self.language}')\""

    @cached_property
    def _processors(self) -> dict[str, Any]:
        folder = self._folder
        import stanza
        import torch

        from graphcoref.parsers.fused_lstm import fuse_lstms

        try:
            # Building the networks draws random numbers, which a seeded caller must not notice.
            with torch.random.fork_rng(devices=[]):
                pipeline = stanza.Pipeline(
                    self.language,
                    dir=str(folder),
                    processors="tokenize,pos,lemma,depparse",
                    tokenize_pretokenized=True,
                    download_method=None,
                    device="cpu",  # left to itself, Stanza takes any GPU that it finds
                    logging_level="CRITICAL",
                    pos_batch_size=5000,
                    depparse_batch_size=5000,
                )
        except Exception as error:  # a damaged file fails in torch, pickle, json or Stanza
            cause = str(error).strip().partition("\n")[0] or type(error).__name__
            raise ModelError(
                f"{folder}: cannot load Stanza's models ({cause}). {self._remedy}"
            ) from error
        for name in ("pos", "depparse"):
            fuse_lstms(pipeline.processors[name].trainer.model)
        return pipeline.processors

    @cached_property
    def _lemmatizer(self) -> Lemmatizer | None:
        """Stands in for a lemmatiser that is only a dictionary, and so leaves new words alone."""
        processor = self._processors["lemma"]
        return Lemmatizer(processor.trainer.pos_dict) if processor.config.get("dict_only") else None


def _identify(path: Path) -> object:
    """A file's content, or its size and date if it is too large to read at every start."""
    status = path.stat()
    if status.st_size > _LARGEST_HASHED:
        return path.name, status.st_size, status.st_mtime_ns
    return hashlib.sha256(path.read_bytes()).hexdigest()
