"""Finds, loads and runs a frozen transformer. All models of a process share one copy."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Literal

import numpy as np
import torch
from torch import Tensor

from graphcoref.errors import ConfigError, ModelError, suggest
from graphcoref.graphs.dependency.features.compiled import CompiledBert, can_compile
from graphcoref.graphs.dependency.features.encoder_files import (
    FILES,
    find_encoder,
    read_weights,
    weight_files,
)
from graphcoref.graphs.dependency.features.upper_layers import UpperLayers

BATCH_PIECES = 2048


@dataclass(frozen=True)
class Runtime:
    """How transformers are run. Only a BERT goes through ONNX Runtime; others stay with torch."""

    engine: Literal["torch", "onnx", "onnx-int8"] = "torch"
    device: str = "cpu"

    @staticmethod
    def choose(*, device: str, precision: str) -> "Runtime":
        """The runtime for a user's options. A GPU always runs in float32."""
        if precision not in (known := ("int8", "float32")):
            raise ConfigError(f'unknown precision "{precision}". {suggest(precision, known)}')
        if device == "cpu":
            return Runtime("onnx-int8" if precision == "int8" else "onnx")
        _check_gpu(device)
        return Runtime("torch", device)

    @staticmethod
    def current() -> "Runtime":
        """The one that is active."""
        return _runtime.get()

    def unrounded(self) -> "Runtime":
        """The same engine in float32."""
        return Runtime("onnx") if self.engine == "onnx-int8" else self

    @contextmanager
    def active(self) -> Iterator[None]:
        """Applies to the transformers that run within. Outside, they run as in training."""
        token = _runtime.set(self)
        try:
            yield
        finally:
            _runtime.reset(token)


TRAINING = Runtime()
_runtime = ContextVar("runtime", default=TRAINING)


class Pretrained:
    """A transformer with its tokenizer, by its name on the Hugging Face hub or from a folder.

    With `kept`, only so many of its lower layers run, which give the same states.
    """

    def __init__(self, name: str, kept: int | None = None) -> None:
        from tokenizers import Tokenizer

        self.name, self._kept = name, kept
        self._folder = find_encoder(name)
        with self._loading():
            self.tokenizer = Tokenizer.from_file(str(self._folder / "tokenizer.json"))
            self._config = json.loads((self._folder / "config.json").read_bytes())
            self._compilable = can_compile(self._config) and bool(weight_files(self._folder))
            shape = self._config if self._compilable else {}
            self.width: int = shape.get("hidden_size") or self.network.config.hidden_size
            self.depth: int = (
                shape.get("num_hidden_layers") or self.network.config.num_hidden_layers
            )
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()

    def __deepcopy__(self, memo: dict[int, Any]) -> "Pretrained":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return load_pretrained, (self.name, self._kept)

    @cached_property
    def network(self) -> Any:
        """The torch module. Importing its library takes seconds, so that waits until needed."""
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        # Building it draws random numbers, which a seeded caller must not notice.
        with self._loading(), torch.random.fork_rng(devices=[]), torch.inference_mode(False):
            network = transformers.AutoModel.from_pretrained(self._folder, trust_remote_code=False)
        if self._kept is not None and hasattr(getattr(network, "encoder", None), "layer"):
            del network.encoder.layer[self._kept :]
        return network.float().eval()  # it loads in the precision that it was stored in

    @cached_property
    def upper_layers(self) -> UpperLayers | None:
        """The layers above those kept, if there are any of a family that can be tuned."""
        if self._kept in (None, self.depth) or not weight_files(self._folder):
            return None
        return UpperLayers.of(self._weights(), self._config, first=self._kept or 0)

    @cached_property
    def piece_vectors(self) -> Tensor:
        """The embedding of each word piece (pieces, width), less their mean."""
        vectors = self._weights().get("embeddings.word_embeddings.weight")
        if vectors is None:
            vectors = self.network.get_input_embeddings().weight.detach()
        return vectors - vectors.mean(dim=0)

    def tokenize(self, texts: Sequence[Sequence[str]]) -> list[Any]:
        """The word pieces of each list of words, with `ids` and `word_ids`."""
        # Byte-level tokenizers know a word's start by the space before it; others ignore it.
        spaced = [[f" {word}" for word in words] for words in texts]
        return self.tokenizer.encode_batch(spaced, is_pretokenized=True)

    def run(
        self, pieces: Sequence[Sequence[int]], layers: Sequence[int]
    ) -> Iterator[tuple[int, Tensor]]:
        """Yields each input's index and states (pieces, layers × width), in any order."""
        runtime = Runtime.current()
        if runtime.engine == "torch" or not self._compilable:
            return self._run_batches(pieces, layers, runtime.device)
        encoded = self._compiled.run(pieces, layers, int8=runtime.engine == "onnx-int8")
        return ((index, torch.from_numpy(states)) for index, states in encoded)

    @torch.no_grad()
    def _run_batches(
        self, pieces: Sequence[Sequence[int]], layers: Sequence[int], device: str
    ) -> Iterator[tuple[int, Tensor]]:
        network = self.network.to(device)
        order = sorted(range(len(pieces)), key=lambda index: -len(pieces[index]))
        while order:
            longest = len(pieces[order[0]])
            batch = order[: max(1, BATCH_PIECES // longest)]
            order = order[len(batch) :]
            lengths = np.array([len(pieces[index]) for index in batch])
            real = np.arange(longest) < lengths[:, None]
            ids = np.full(real.shape, network.config.pad_token_id or 0)
            ids[real] = np.concatenate([pieces[index] for index in batch])
            hidden = network(
                input_ids=torch.from_numpy(ids).to(device),
                attention_mask=torch.from_numpy(real).to(device),
                output_hidden_states=True,
            ).hidden_states
            # The graph stages stay on the CPU, where DGL's usual builds run.
            states = torch.cat([hidden[layer] for layer in layers], dim=2).cpu()
            for row, index in enumerate(batch):
                yield index, states[row, : lengths[row]]

    @cached_property
    def _compiled(self) -> CompiledBert:
        with self._loading():
            depth = {"num_hidden_layers": self.depth if self._kept is None else self._kept}
            return CompiledBert(self._config | depth, self._weights, self.tokenizer)

    def _weights(self) -> dict[str, Tensor]:
        with self._loading():
            return read_weights(self._folder, self._config["model_type"])

    @contextmanager
    def _loading(self) -> Iterator[None]:
        try:
            yield
        except ModelError:
            raise
        except Exception as error:  # the libraries raise many kinds, some of them bare
            cause = str(error).strip().partition("\n")[0] or type(error).__name__
            raise ModelError(
                f"{self._folder}: cannot load the encoder ({cause}). "
                f"The folder needs whole copies of {', '.join(FILES)}."
            ) from error


def load_pretrained(name: str, kept: int | None = None) -> Pretrained:
    """The process's one copy of an encoder."""
    return _load(name, kept)


_load = cache(Pretrained)


def _check_gpu(device: str) -> None:
    family, colon, number = device.partition(":")
    if family != "cuda" or (colon and not number.isdecimal()):
        raise ConfigError(f'unknown device "{device}". Choose from: cpu, cuda, cuda:N.')
    if int(number or 0) >= (count := torch.cuda.device_count()):
        cause = f"torch sees {count or 'no'} CUDA device{'' if count == 1 else 's'}"
        if torch.version.cuda is None:
            cause = f"torch {torch.__version__} was built without CUDA"
        raise ConfigError(
            f'the device "{device}" is not available: {cause}. Use --device cpu, or install a '
            "CUDA build of torch on a machine with an NVIDIA GPU."
        )
