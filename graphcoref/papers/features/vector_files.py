"""Reads GloVe and word2vec text files, a word at a time: they run to gigabytes."""

import hashlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from graphcoref.errors import InputError
from graphcoref.files import cache_folder
from graphcoref.graphs.candidate.columns.bags import key

WORDS, CHARACTERS = "words.txt", "characters.txt"
ORIGINS = {
    WORDS: "Word vectors come from https://nlp.stanford.edu/projects/glove (the thesis used "
    "glove.42B.300d.txt), and any GloVe or word2vec text file will do. Or install spaCy's "
    "en_core_web_lg and run: python -m graphcoref.reproduce.substitute",
    CHARACTERS: "Character vectors come from https://github.com/minimaxir/char-embeddings "
    "(glove.840B.300d-char.txt).",
}


class VectorFile:
    """Lines of a word and its numbers, perhaps after word2vec's line of two counts."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._offsets: dict[bytes, int] = {}
        self._vectors: dict[str, np.ndarray] = {}
        with path.open("rb") as lines:
            first = lines.readline().removeprefix(b"\xef\xbb\xbf").split()
            counts = len(first) == 2 and all(field.isdigit() for field in first)
            self.width = int(first[1]) if counts else len(first) - 1
            offset = lines.tell() if counts else lines.seek(0)
            for line in lines:
                word = line[: line.find(b" ")].removeprefix(b"\xef\xbb\xbf")
                self._offsets.setdefault(word, offset)
                offset += len(line)
        self._offsets.pop(b"", None)
        if self.width < 1 or not self._offsets:
            raise self._unreadable("it holds no vectors")
        sample = np.stack([self._read(offset) for offset in list(self._offsets.values())[:100]])
        self._spread = float(sample.std())
        self.fingerprint = hashlib.sha256(sample.tobytes() + b"%d" % offset).hexdigest()[:16]

    def __deepcopy__(self, memo: dict[int, Any]) -> "VectorFile":
        return self

    @property
    def words(self) -> list[str]:
        """Every word of the file."""
        return [word.decode(errors="replace") for word in self._offsets]

    def lookup(self, words: Sequence[str]) -> Tensor:
        """Vectors (words, width) of the words as spelt, or else in lower case.

        An unknown word gets noise of its own, so that it is like itself and no other.
        """
        for word in set(words) - self._vectors.keys():
            self._vectors[word] = self._find(word)
        rows = np.array([self._vectors[word] for word in words], dtype=np.float32)
        return torch.from_numpy(rows.reshape(len(words), self.width))

    def _find(self, word: str) -> np.ndarray:
        for spelling in (word, word.lower()):
            if (offset := self._offsets.get(spelling.encode(errors="replace"))) is not None:
                return self._read(offset)
        return np.random.default_rng(key(word.lower())).normal(0, self._spread, self.width)

    def _read(self, offset: int) -> np.ndarray:
        with self.path.open("rb") as lines:
            lines.seek(offset)
            fields = lines.readline().split()
        try:
            # Counted from the end, since some of GloVe's words have spaces in them.
            vector = np.array(fields[1:][-self.width :], dtype=np.float32)
            if len(vector) == self.width and np.isfinite(vector).all():
                return vector
        except ValueError:
            pass
        raise self._unreadable(f"the line at byte {offset} is not a word and {self.width} numbers")

    def _unreadable(self, cause: str) -> InputError:
        return InputError(f"{self.path}: {cause}. Give a GloVe or word2vec text file, unpacked.")


def vectors_folder() -> Path:
    """Where a vector file is looked for if its name is no path to one."""
    return cache_folder() / "vectors"


def load_vectors(name: str, *, like: str = WORDS) -> VectorFile:
    """The process's one copy of a file. `like` says which of ORIGINS to offer if it is missing."""
    for path in (Path(name).expanduser(), vectors_folder() / name):
        if path.is_file():
            try:
                return _load(path.resolve(), path.stat().st_mtime_ns)
            except OSError as error:
                raise InputError(f"{path}: {error.strerror}. Give a readable file.") from None
    raise InputError(
        f"{name}: no such vector file, here or in {vectors_folder()}. Put or link it there, or "
        f"give its path. {ORIGINS[like]}"
    )


@cache
def _load(path: Path, modified: int) -> VectorFile:
    return VectorFile(path)
