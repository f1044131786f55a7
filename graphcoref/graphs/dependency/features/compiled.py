"""A BERT encoder on ONNX Runtime: quick to start and, with 8-bit weights, quick to run."""

from collections import OrderedDict, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
from safetensors.numpy import load_file

from graphcoref.graphs.dependency.features.bert_graph import BertGraph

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


class CompiledBert:
    """Gives a sentence the very same states in any batch, and so in any collection.

    For that, nothing is padded, and each word piece is rounded to 8 bits on a scale of its own.
    """

    def __init__(self, folder: Path, config: dict[str, Any], tokenizer: Any) -> None:
        self._folder, self._config = folder, config
        self._calibration = [np.array([tokenizer.encode(text).ids]) for text in CALIBRATION]
        weights = self._weights()
        self._words, places, segments = (
            weights[f"embeddings.{name}_embeddings.weight"].astype(np.float32, copy=False)
            for name in ("word", "position", "token_type")
        )
        self._places = places + segments[0]
        self._exact = BertGraph(config, weights, loudness=None)
        self._quantised: BertGraph | None = None
        self._remembered: OrderedDict[tuple[Any, ...], np.ndarray] = OrderedDict()
        self._lock = Lock()

    def run(
        self, pieces: Sequence[Sequence[int]], layers: Sequence[int], *, int8: bool, threads: int
    ) -> Iterator[tuple[int, np.ndarray]]:
        """Yields each input's index and states (pieces, layers × width), in any order."""
        graph = self._in_8_bits() if int8 else self._exact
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

        with ThreadPoolExecutor(threads) as pool:
            encoded = (pool.map if threads > 1 else map)(encode, batches)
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

    def _in_8_bits(self) -> BertGraph:
        if self._quantised is None:
            names, values = zip(*self._exact.linear_inputs.items(), strict=True)
            runs = [self._exact.run(self._embed(pieces), values) for pieces in self._calibration]
            peaks = [np.abs(np.hstack(rows)).max(axis=(0, 1)) for rows in zip(*runs, strict=True)]
            loudness = dict(zip(names, peaks, strict=True))
            self._quantised = BertGraph(self._config, self._weights(), loudness=loudness)
        return self._quantised

    def _embed(self, pieces: np.ndarray) -> np.ndarray:
        return self._words[pieces] + self._places[: pieces.shape[1]]

    def _weights(self) -> dict[str, np.ndarray]:
        return {
            name.removeprefix("bert.").replace("gamma", "weight").replace("beta", "bias"): array
            for name, array in load_file(self._folder / "model.safetensors").items()
        }
