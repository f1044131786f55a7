"""A BERT encoder on ONNX Runtime: quick to start and, with 8-bit weights, quick to run."""

from collections import OrderedDict, defaultdict
from collections.abc import Callable, Iterator, Sequence
from threading import Lock, RLock
from typing import Any

import numpy as np
from torch import Tensor

from graphcoref.graphs.dependency.features.bert_graph import BertGraph
from graphcoref.threads import in_threads

BATCH_PIECES = 384
# Inputs this short recur ("said", "police"), so the latest ones' states are remembered.
SHORT_PIECES = 5
REMEMBERED = 8192
# The same few channels are loud in any text, so this little is enough to find them.
CALIBRATION = (
    "Police said on Monday that 12 people were hurt, and two died, when a bus left the road.",
    "\"We don't know why she sold it,\" Mr. Okafor told Acme's board in Lima (in 2019).",
    *("bought", "New York", "it"),
)


def can_compile(config: dict[str, Any]) -> bool:
    """Whether an encoder's config.json describes a plain BERT."""
    return (
        config.get("model_type") == "bert"
        and config.get("hidden_act", "gelu") == "gelu"
        and config.get("position_embedding_type", "absolute") == "absolute"
    )


class CompiledLayers:
    """A stack of BERT's layers in either precision, each built when it is first wanted."""

    def __init__(
        self,
        config: dict[str, Any],
        weights: Callable[[], dict[str, Tensor]],
        samples: Callable[[], list[np.ndarray]],
    ) -> None:
        """`samples` gives inputs (1, length, width), on which the loud channels are found."""
        self._config, self._weights, self._samples = config, weights, samples
        self._graphs: dict[bool, BertGraph] = {}
        self._lock = RLock()

    def graph(self, *, int8: bool) -> BertGraph:
        """The layers with 8-bit products, or in float32."""
        with self._lock:
            if int8 not in self._graphs:
                weights = {name: tensor.numpy() for name, tensor in self._weights().items()}
                loudness = self._loudness() if int8 else None
                self._graphs[int8] = BertGraph(self._config, weights, loudness=loudness)
            return self._graphs[int8]

    def _loudness(self) -> dict[str, np.ndarray]:
        exact = self.graph(int8=False)
        names, values = zip(*exact.linear_inputs.items(), strict=True)
        runs = [exact.run(sample, values) for sample in self._samples()]
        peaks = [np.abs(np.hstack(rows)).max(axis=(0, 1)) for rows in zip(*runs, strict=True)]
        return dict(zip(names, peaks, strict=True))


class CompiledBert:
    """Gives a sentence the very same states in any batch, and so in any collection.

    For that, nothing is padded, and each word piece is rounded to 8 bits on a scale of its own.
    """

    def __init__(
        self, config: dict[str, Any], weights: Callable[[], dict[str, Tensor]], tokenizer: Any
    ) -> None:
        stored = weights()
        self._words, places, segments = (
            stored[f"embeddings.{name}_embeddings.weight"].numpy().copy()
            for name in ("word", "position", "token_type")
        )
        self._places = places + segments[0]
        samples = [self._embed(np.array([tokenizer.encode(text).ids])) for text in CALIBRATION]
        self._layers = CompiledLayers(config, weights, lambda: samples)
        self._layers.graph(int8=False)
        self._remembered: OrderedDict[tuple[Any, ...], np.ndarray] = OrderedDict()
        self._lock = Lock()

    def run(
        self, pieces: Sequence[Sequence[int]], layers: Sequence[int], *, int8: bool
    ) -> Iterator[tuple[int, np.ndarray]]:
        """Yields each input's index and states (pieces, layers × width), in any order."""
        graph = self._layers.graph(int8=int8)
        outputs = tuple(graph.layers[layer] for layer in layers)
        keys = [(graph, outputs, *ids) for ids in pieces]
        by_length = defaultdict(list)
        for index, key in enumerate(keys):
            if (states := self._recall(key)) is not None:
                yield index, states.copy()
            else:
                by_length[len(pieces[index])].append(index)
        batches = [
            batch.tolist()
            for length, indices in by_length.items()
            for batch in np.array_split(indices, -(-len(indices) // max(BATCH_PIECES // length, 1)))
        ]

        def encode(batch: list[int]) -> np.ndarray:
            return np.dstack(graph.run(self._embed(np.array([pieces[i] for i in batch])), outputs))

        encoded = in_threads(encode, batches, most=len(batches))
        for batch, together in zip(batches, encoded, strict=True):
            for index, states in zip(batch, together, strict=True):
                if len(states) <= SHORT_PIECES:
                    self._remember(keys[index], states.copy())
                yield index, states

    def _recall(self, key: tuple[Any, ...]) -> np.ndarray | None:
        with self._lock:
            if key in self._remembered:
                self._remembered.move_to_end(key)
            return self._remembered.get(key)

    def _remember(self, key: tuple[Any, ...], states: np.ndarray) -> None:
        with self._lock:
            self._remembered[key] = states
            if len(self._remembered) > REMEMBERED:
                self._remembered.popitem(last=False)

    def _embed(self, pieces: np.ndarray) -> np.ndarray:
        return self._words[pieces] + self._places[: pieces.shape[1]]
