"""Token states from a frozen transformer."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from graphcoref.data import Document
from graphcoref.errors import ConfigError
from graphcoref.graphs.dependency.features.base import TokenFeatures
from graphcoref.graphs.dependency.features.pretrained import load_pretrained
from graphcoref.graphs.dependency.features.whitening import Whitening
from graphcoref.registry import features

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
WINDOW_PIECES, CONTEXT_PIECES = 256, 512
WORD_CHARACTERS = 40  # a longer token (a URL, say) is read only this far, so it fits a window


@features.register("transformer")
class Transformer(TokenFeatures):
    """Each token is the mean of its word pieces, in each of the chosen layers, side by side.

    Sentences are encoded one by one, or with `context` in runs of about so many words. What is
    too long for the encoder is halved.
    """

    costly = True

    def __init__(
        self,
        *,
        model: str = MINILM,
        layers: tuple[int, ...] = (-1,),
        phrases: str | None = None,
        context: int = 0,
        static_phrases: bool = False,
    ) -> None:
        """`phrases` is another model, for mentions out of context.

        With `static_phrases`, their pieces' embeddings stand for them, and no layer runs again.
        """
        super().__init__()
        # Phrases need the top layer, so it may go only when another model takes them.
        partial = bool(phrases or context) and min(layers, default=-1) >= 0
        self.pretrained = load_pretrained(model, max(layers) if partial else None)
        if not layers or max(map(abs, layers)) > self.pretrained.depth:
            raise ConfigError(f"{model}: choose layers from 0 to {self.pretrained.depth}.")
        self.phrase_encoder = load_pretrained(phrases) if phrases else self.pretrained
        self.context, self.static_phrases = context, static_phrases
        self.layers = layers
        self.width = self.pretrained.width * len(layers)
        self.whitening = nn.ModuleList(Whitening(width=self.pretrained.width) for _ in layers)

    def prepare(self, documents: Sequence[Document]) -> Tensor:
        """States (tokens, width), in half precision."""
        runs = [
            [_readable(word) for word in document.words[start:end]]
            for document in documents
            for start, end in pairwise(window_starts(document, words=self.context))
        ]
        windows = self._windows(runs)
        starts = np.cumsum([0, *(len(words) for words, _ in windows)])
        tokens = torch.empty(starts[-1], self.width, dtype=torch.half)
        for index, states in self.pretrained.run([e.ids for _, e in windows], self.layers):
            words, encoding = windows[index]
            word_of = np.array([-1 if word is None else word for word in encoding.word_ids])
            pooling = torch.from_numpy(word_of == np.arange(len(words))[:, None]).float()
            pooling /= pooling.sum(dim=1, keepdim=True).clamp(min=1)
            tokens[starts[index] : starts[index + 1]] = pooling @ states
        return tokens

    def fit(self, prepared: Sequence[Tensor]) -> None:
        """Fits each layer's whitening."""
        layers = torch.cat(list(prepared)).chunk(len(self.layers), dim=1)
        for whitening, states in zip(self.whitening, layers, strict=True):
            assert isinstance(whitening, Whitening)
            whitening.fit(states.float())

    def views(self, prepared: Tensor) -> list[Tensor]:
        """Each layer's states, whitened."""
        layers = prepared.chunk(len(self.layers), dim=1)
        return [whiten(states) for whiten, states in zip(self.whitening, layers, strict=True)]

    def embed_phrases(self, phrases: Sequence[str]) -> Tensor:
        """The mean of each phrase's pieces (phrases, encoder width), static or at the top."""
        words = [[_readable(word) for word in phrase.split()] for phrase in phrases]
        encodings = self.phrase_encoder.tokenize(words)
        if self.static_phrases:
            return _mean_embeddings(encodings, self.phrase_encoder.piece_vectors)
        pieces = [encoding.ids[:WINDOW_PIECES] for encoding in encodings]
        vectors = torch.empty(len(phrases), self.phrase_encoder.width)
        for index, states in self.phrase_encoder.run(pieces, [-1]):
            vectors[index] = states.mean(dim=0)
        return vectors

    def _windows(self, runs: list[list[str]]) -> list[tuple[list[str], Any]]:
        """Each run of words with its pieces, halved until it fits the encoder."""
        windows, most = [], CONTEXT_PIECES if self.context else WINDOW_PIECES
        for words, encoding in zip(runs, self.pretrained.tokenize(runs), strict=True):
            if len(encoding) <= most or len(words) == 1:
                windows.append((words, encoding))
            else:
                windows += self._windows([words[: len(words) // 2], words[len(words) // 2 :]])
        return windows


def window_starts(document: Document, *, words: int) -> list[int]:
    """The first token of each window of whole sentences, then the number of tokens.

    The windows are about equal, and at most about `words` long. With 0, each is a sentence.
    """
    starts = np.array(document.sentence_starts)
    if not words or not starts[-1]:
        return document.sentence_starts
    ideal = np.linspace(0, starts[-1], 1 + -(-starts[-1] // words))
    return np.unique(starts[np.abs(starts[:, None] - ideal).argmin(axis=0)]).tolist()


def _mean_embeddings(encodings: Sequence[Any], vectors: Tensor) -> Tensor:
    """The mean vector of each encoding's pieces, but for the marks at its two ends."""
    pieces = [torch.tensor(encoding.ids[1:-1], dtype=torch.long) for encoding in encodings]
    firsts = torch.tensor([0, *map(len, pieces[:-1])]).cumsum(0)
    return nn.functional.embedding_bag(torch.cat(pieces), vectors, firsts, mode="mean")


_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


def _readable(word: str) -> str:
    # A lone surrogate is valid in a Python string, but not in the tokenizer's UTF-8.
    return word[:WORD_CHARACTERS].translate(_STRAIGHT_QUOTES).encode(errors="replace").decode()
