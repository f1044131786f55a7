"""A transformer without the upper layers that no feature reads."""

from functools import cache, cached_property
from typing import Any

from graphcoref.features.pretrained import Pretrained, load_pretrained


class LowerLayers(Pretrained):
    """The first `depth` layers of an encoder, which give the same states in less time."""

    def __init__(self, name: str, depth: int) -> None:
        self._kept = depth
        super().__init__(name)

    def __reduce__(self) -> tuple[Any, ...]:
        return load_lower_layers, (self.name, self._kept)

    @cached_property
    def network(self) -> Any:
        """The torch module, cut short if it is laid out as the BERT family is."""
        network = super().network
        if hasattr(getattr(network, "encoder", None), "layer"):
            del network.encoder.layer[self._kept :]
        return network


@cache
def load_lower_layers(name: str, depth: int) -> Pretrained:
    """The process's one copy of an encoder that runs at least `depth` layers."""
    lower = LowerLayers(name, depth)
    return lower if depth < lower.depth else load_pretrained(name)
