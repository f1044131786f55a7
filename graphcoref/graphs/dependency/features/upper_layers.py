"""The frozen weights of a transformer's upper layers, for the BERT and MPNet families."""

import math
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

FAMILIES = ("bert", "roberta", "xlm-roberta", "mpnet")


@dataclass(frozen=True)
class UpperLayers:
    """Each layer's weights by BERT's names, and how its attention is laid out."""

    weights: list[dict[str, Tensor]]
    config: dict[str, Any]  # the encoder's config.json
    distances: Tensor | None  # (32, heads) MPNet's bias for each bucket of relative positions

    @staticmethod
    def of(
        stored: dict[str, Tensor], config: dict[str, Any], *, first: int
    ) -> "UpperLayers | None":
        """The layers from `first` on, of all an encoder's weights; None for another family."""
        if config.get("model_type") not in FAMILIES or config.get("hidden_act", "gelu") != "gelu":
            return None
        layers: dict[int, dict[str, Tensor]] = defaultdict(dict)
        for key, tensor in stored.items():
            number, _, name = key.partition("encoder.layer.")[2].partition(".")
            if number and int(number) >= first:
                layers[int(number)][name] = tensor.clone()
        distances = stored.get("encoder.relative_attention_bias.weight")
        return UpperLayers([layers[number] for number in sorted(layers)], config, distances)

    @property
    def heads(self) -> int:
        """The number of attention heads."""
        return self.config["num_attention_heads"]

    def attention_bias(self, positions: Tensor) -> Tensor | None:
        """What the layers add to attention (1, heads, positions, positions), if anything."""
        if self.distances is None:
            return None
        # Each direction has 8 buckets of one step, and 8 that widen up to a distance of 128.
        steps = positions - positions[:, None]
        far = 8 + ((steps.abs().clamp(min=8) / 8).log() / math.log(16) * 8).long().clamp(max=7)
        buckets = 16 * (steps > 0) + torch.where(steps.abs() < 8, steps.abs(), far)
        return self.distances.T[:, buckets].unsqueeze(0)
