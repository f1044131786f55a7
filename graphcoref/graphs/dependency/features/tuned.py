"""The upper layers of a transformer, tuned by small low-rank changes to their frozen weights."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, Self, TypeGuard

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from graphcoref.data import Document
from graphcoref.graphs.dependency.features.compiled import CALIBRATION, CompiledLayers
from graphcoref.graphs.dependency.features.pretrained import Runtime
from graphcoref.graphs.dependency.features.transformer import Transformer, window_starts
from graphcoref.graphs.dependency.features.upper_layers import UpperLayers
from graphcoref.threads import in_threads

MAPS = (
    *("attention.self.query", "attention.self.key", "attention.self.value"),
    *("attention.output.dense", "intermediate.dense", "output.dense"),
)
EPSILON = 1e-5
LONGEST = 512  # words; a window of one endless sentence is cut, since attention is quadratic


class TunedLayers(nn.Module):
    """Carries on from the highest layer that a `transformer` feature reads, word by word.

    The lower layers stay frozen, so their states can be cached and still measure likeness. Only
    the changes (LoRA; Hu et al. 2022) are stored with a model: a weight W becomes W + B A.
    """

    def __init__(self, feature: Transformer, *, rank: int, dropout: float = 0.1) -> None:
        super().__init__()
        self.pretrained, self.context = feature.pretrained, feature.context
        self.width = self.pretrained.width
        self.first_column = feature.layers.index(max(feature.layers)) * self.width
        self.dropout = nn.Dropout(dropout)
        self.changes = nn.ModuleList(
            nn.ModuleList(_low_rank(weights[f"{name}.weight"], rank) for name in MAPS)
            for weights in self.frozen.weights
        )
        # Attention rests on the marks at a window's ends when it has nothing better to do.
        self.marks = nn.Parameter(torch.zeros(2, self.width))
        self._compiled: CompiledLayers | None = None

    @property
    def frozen(self) -> UpperLayers:
        """The pretrained weights, which all models of a process share."""
        assert self.pretrained.upper_layers is not None
        return self.pretrained.upper_layers

    @torch.no_grad()
    def start(self) -> None:
        """Gives the marks the states that they have around a plain sentence."""
        [encoding] = self.pretrained.tokenize([["It", "was", "in", "the", "news", "today", "."]])
        [(_, states)] = self.pretrained.run([encoding.ids], [-1])
        self.marks.copy_(states[[0, -1]])

    def forward(self, documents: Sequence[Document], prepared: Tensor) -> Tensor:
        """Maps the feature's prepared rows to tuned states (tokens, width)."""
        lengths = [
            min(LONGEST, end - at)
            for document in documents
            for start, end in pairwise(window_starts(document, words=self.context))
            for at in range(start, end, LONGEST)
        ]
        words = prepared[:, self.first_column : self.first_column + self.width].float()
        windows = [torch.cat([self.marks, window]) for window in words.split(lengths)]
        # Where the CPU has bfloat16, these layers train in under half the time.
        # torch 2.6 has no public way to ask.
        with torch.autocast("cpu", enabled=self.training and torch.cpu._is_avx512_bf16_supported()):
            states = self._run(windows) if self.training else self._run_each(windows)
        return torch.cat([words[:0], *(window[len(self.marks) :] for window in states)])

    def train(self, mode: bool = True) -> Self:
        """Also forgets the compiled layers, whose weights may now change."""
        self._compiled = None
        return super().train(mode)

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_compiled": None}

    def _run_each(self, windows: list[Tensor]) -> Iterator[Tensor]:
        """Each window goes alone, so that no batch can sway its last digits."""
        engine = Runtime.current().engine
        if engine == "torch" or self.frozen.distances is not None or torch.is_grad_enabled():
            return (self._run([window])[0] for window in windows)
        if self._compiled is None:
            shape = {"num_hidden_layers": len(self.changes), "layer_norm_eps": EPSILON}
            self._compiled = CompiledLayers(self.frozen.config | shape, self._merged, self._samples)
        graph = self._compiled.graph(int8=engine == "onnx-int8")

        def run(window: Tensor) -> Tensor:
            return torch.from_numpy(graph.run(window[None].numpy(), graph.layers[-1:])[0][0])

        return in_threads(run, windows, most=len(windows))

    def _merged(self) -> dict[str, Tensor]:
        """The frozen weights with the changes added in, as those of an encoder of their own."""
        merged: dict[str, Tensor] = {}
        for number, frozen in enumerate(self.frozen.weights):
            weights = dict(frozen)
            for index, name in enumerate(MAPS):
                down, up, bias = self.changes.get_submodule(f"{number}.{index}").parameters()
                weights[f"{name}.weight"] = frozen[f"{name}.weight"] + up @ down
                weights[f"{name}.bias"] = frozen[f"{name}.bias"] + bias
            merged |= {f"encoder.layer.{number}.{name}": each for name, each in weights.items()}
        return merged

    def _samples(self) -> list[np.ndarray]:
        pieces = [self.pretrained.tokenizer.encode(text).ids for text in CALIBRATION]
        found = self.pretrained.run(pieces, [-1])
        return [torch.cat([self.marks, states[1:-1]])[None].numpy() for _, states in found]

    def _run(self, windows: list[Tensor]) -> Sequence[Tensor]:
        states, lengths = torch.cat(windows), list(map(len, windows))
        # The marks come first in a window, but stand at its two ends.
        biases = [
            self.frozen.attention_bias(torch.tensor([0, n - 1, *range(1, n - 1)])) for n in lengths
        ]
        for weights, changes in zip(self.frozen.weights, self.changes, strict=True):
            assert isinstance(changes, nn.ModuleList)
            states = self._layer(
                states, lengths, biases, weights, dict(zip(MAPS, changes, strict=True))
            )
        return states.split(lengths)

    def _layer(
        self,
        states: Tensor,
        lengths: list[int],
        biases: list[Tensor | None],
        weights: dict[str, Tensor],
        changes: dict[str, nn.Module],
    ) -> Tensor:
        def linear(name: str, inputs: Tensor) -> Tensor:
            frozen = functional.linear(inputs, weights[f"{name}.weight"], weights[f"{name}.bias"])
            return frozen + changes[name](inputs)

        def residual(name: str, inputs: Tensor, skipped: Tensor) -> Tensor:
            total = self.dropout(linear(f"{name}.dense", inputs)) + skipped
            scale, shift = (weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
            return functional.layer_norm(total, [self.width], scale, shift, EPSILON)

        by_head = (
            linear(name, states).view(1, len(states), self.frozen.heads, -1).transpose(1, 2)
            for name in MAPS[:3]
        )
        windows = zip(*(part.split(lengths, dim=2) for part in by_head), biases, strict=True)
        attend = _attend if self.training else functional.scaled_dot_product_attention
        heard = torch.cat([attend(*each) for each in windows], dim=2)
        mixed = residual("attention.output", heard.transpose(1, 2).reshape(states.shape), states)
        return residual("output", functional.gelu(linear("intermediate.dense", mixed)), mixed)


def can_tune(feature: nn.Module) -> TypeGuard[Transformer]:
    """Whether a feature reads across sentences, and leaves layers of a known family unread."""
    return isinstance(feature, Transformer) and bool(
        feature.context and feature.pretrained.upper_layers
    )


def _attend(queries: Tensor, keys: Tensor, values: Tensor, bias: Tensor | None) -> Tensor:
    """Attention spelled out, since the fused kernel is slow to give its gradient on a CPU."""
    logits = (queries * queries.shape[3] ** -0.5) @ keys.mT
    return (logits if bias is None else logits + bias).softmax(dim=3) @ values


def _low_rank(frozen: Tensor, rank: int) -> nn.Module:
    outputs, inputs = frozen.shape
    down, up = nn.Linear(inputs, rank, bias=False), nn.Linear(rank, outputs)
    nn.init.zeros_(up.weight)
    nn.init.zeros_(up.bias)
    return nn.Sequential(down, up)
