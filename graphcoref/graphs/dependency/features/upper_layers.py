"""The frozen weights of a transformer's upper layers, for the BERT and MPNet families."""

import math
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from torch import Tensor

FAMILIES = ("bert", "roberta", "xlm-roberta", "mpnet")
# Other spellings of BERT's names.
SPELLINGS = {
    "gamma": "weight",
    "beta": "bias",
    "attention.attn.q.": "attention.self.query.",
    "attention.attn.k.": "attention.self.key.",
    "attention.attn.v.": "attention.self.value.",
    "attention.attn.o.": "attention.output.dense.",
    "attention.LayerNorm": "attention.output.LayerNorm",
}


@dataclass(frozen=True)
class UpperLayers:
    """Each layer's weights by BERT's names, and how its attention is laid out."""

    weights: list[dict[str, Tensor]]
    heads: int
    distances: Tensor | None  # (32, heads) MPNet's bias for each bucket of relative positions

    @staticmethod
    def read(path: Path, config: dict[str, Any], *, first: int) -> "UpperLayers | None":
        """The layers from `first` on in a safetensors file; None for another family."""
        if config.get("model_type") not in FAMILIES or config.get("hidden_act", "gelu") != "gelu":
            return None
        layers: dict[int, dict[str, Tensor]] = defaultdict(dict)
        distances = None
        with safe_open(path, "pt") as stored:
            for key in stored.keys():  # noqa: SIM118 (it is no dictionary)
                number, _, name = key.partition("encoder.layer.")[2].partition(".")
                if number and int(number) >= first:
                    for other, usual in SPELLINGS.items():
                        name = name.replace(other, usual)
                    layers[int(number)][name] = stored.get_tensor(key).float().clone()
                elif "relative_attention_bias" in key:
                    distances = stored.get_tensor(key).float().clone()
        weights = [layers[number] for number in sorted(layers)]
        return UpperLayers(weights, config["num_attention_heads"], distances)

    def attention_bias(self, positions: Tensor) -> Tensor | None:
        """What the layers add to attention (1, heads, positions, positions), if anything."""
        if self.distances is None:
            return None
        # Each direction has 8 buckets of one step, and 8 that widen up to a distance of 128.
        steps = positions - positions[:, None]
        far = 8 + ((steps.abs().clamp(min=8) / 8).log() / math.log(16) * 8).long().clamp(max=7)
        buckets = 16 * (steps > 0) + torch.where(steps.abs() < 8, steps.abs(), far)
        return self.distances.T[:, buckets].unsqueeze(0)
