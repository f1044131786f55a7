"""How alike two documents are: the best evidence that two similar stories are not one."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn

from graphcoref.data import Document
from graphcoref.data.words import WORD
from graphcoref.graphs.candidate.columns.bags import key
from graphcoref.graphs.candidate.columns.words import as_date, as_number

BUCKETS = 1 << 17
CHANNELS = ("words", "lead", "names", "dates", "numbers")
LEAD_WORDS = 60
STORY_WIDTH = 256
# Documents more alike than this lend each other their words.
NEIGHBOURLY = 0.12
NEIGHBOURS = 6
COPY = 0.75  # documents more alike than this are versions of one text


class TermWeights(nn.Module):
    """TF-IDF whose IDF is fixed at training, so that no collection changes a document's vector."""

    rarity: Tensor

    def __init__(self, *, titles: bool = False) -> None:
        """With `titles`, a title that the text lacks counts as its first line."""
        super().__init__()
        self.titles = titles
        self.register_buffer("rarity", torch.ones(BUCKETS, dtype=torch.half))

    def fit(self, topics: Sequence[Iterable[str]]) -> None:
        """Counts in how many topics a word occurs: a topic's own words stay as rare as new ones."""
        counts = np.zeros(BUCKETS)
        for texts in topics:
            words = {word.lower() for text in texts for word in WORD.findall(text)}
            counts[[key(word) % BUCKETS for word in words]] += 1
        self.rarity.copy_(torch.from_numpy(np.log((len(topics) + 1) / counts.clip(min=1))))

    def forward(self, documents: Sequence[Document]) -> sparse.csr_array:
        """A row (documents, channels × buckets) with a unit vector in each channel."""
        rarity = self.rarity.float().numpy()
        cells = [(np.empty(0), np.empty(0, dtype=int), np.empty(0, dtype=int))]
        for row, document in enumerate(documents):
            text, title = document.text, self.titles and document.citation.title
            if title and title not in " ".join(text.split()):
                text = f"{title}\n{text}"
            for channel, terms in enumerate(_channels(text)):
                counts = Counter(key(term) % BUCKETS for term in terms)
                buckets = np.array(list(counts), dtype=int)
                weights = (1 + np.log(list(counts.values()))) * rarity[buckets]
                weights /= max(float(np.linalg.norm(weights)), 1e-6)
                cells.append((weights, np.full(len(buckets), row), buckets + channel * BUCKETS))
        values, rows, columns = map(np.concatenate, zip(*cells, strict=True))
        shape = (len(documents), len(CHANNELS) * BUCKETS)
        return sparse.csr_array((values, (rows, columns)), shape=shape, dtype=np.float32)


def channel(terms: sparse.csr_array, name: str) -> sparse.csr_array:
    """One channel's unit vectors (documents, buckets)."""
    first = CHANNELS.index(name) * BUCKETS
    return terms[:, first : first + BUCKETS]


class Stories:
    """The similarities of all pairs of documents in a collection."""

    MEASURES = ("walk", "story", "relative", *CHANNELS)

    def __init__(self, terms: sparse.csr_array) -> None:
        self.terms = terms

    @cached_property
    def similarities(self) -> np.ndarray:
        """The measures (documents, documents, MEASURES)."""
        channels = {name: channel(self.terms, name) for name in CHANNELS}
        cosines = {name: (vectors @ vectors.T).toarray() for name, vectors in channels.items()}
        overall = (2 * cosines["words"] + cosines["lead"] + cosines["names"]) / 4
        np.fill_diagonal(overall, 1)

        # A story is a document mixed with its neighbours, and theirs.
        others = overall - np.eye(len(overall), dtype=np.float32)
        best = others.max(axis=1, initial=1e-3)
        pull = (others - NEIGHBOURLY).clip(min=0) + np.diag(best.clip(max=0.3))
        pull = pull**2 / (pull**2).sum(axis=1, keepdims=True)
        mix = pull @ pull
        story = mix @ overall @ mix.T
        story /= np.sqrt(np.outer(story.diagonal(), story.diagonal()))

        relative = (overall / np.sqrt(np.outer(best, best)).clip(min=NEIGHBOURLY)).clip(max=1)
        return np.stack([_walk(others), story, relative, *cosines.values()], axis=2)

    def vectors(self) -> np.ndarray:
        """Vectors (documents, at most STORY_WIDTH) whose products are the "story" similarities."""
        values, axes = np.linalg.eigh(self.similarities[:, :, self.MEASURES.index("story")])
        return (axes * np.sqrt(values.clip(min=0)))[:, -STORY_WIDTH:]


def _walk(others: np.ndarray) -> np.ndarray:
    """How much random walks from two documents overlap after a few steps between neighbours.

    Two similar stories share many words, but few of their articles are each other's nearest.
    """
    distinct = np.where(others < COPY, others, 0)
    # A big story needs more neighbours for a walk to cross it; copies do not use any up.
    counts = np.maximum(NEIGHBOURS, (distinct > 0.2).sum(axis=1) // 6).clip(max=len(others))
    least = np.sort(distinct, axis=1)[np.arange(len(others)), -counts]
    steps = np.where(others >= least[:, None], (others.clip(max=0.6) - 0.08).clip(min=0) ** 2, 0)
    steps = steps + steps.T
    steps += np.diag(steps.max(axis=1) + 1e-3)
    reached = np.sqrt(np.linalg.matrix_power(steps / steps.sum(axis=1, keepdims=True), 4))
    return reached @ reached.T


def _channels(text: str) -> list[list[str]]:
    words = WORD.findall(text)
    plain = [word.lower() for word in words]
    common = {word for word in words if word.islower()}
    names = [word.lower() for word in words if word[0].isupper() and word.lower() not in common]
    dates, numbers = filter(None, map(as_date, words)), filter(None, map(as_number, words))
    return [plain, plain[:LEAD_WORDS], names, list(dates), list(numbers)]
