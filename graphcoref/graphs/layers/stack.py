"""Graph layers in sequence, as a config describes them."""

from torch import Tensor, nn

from graphcoref.config import Stack, build
from graphcoref.graphs import DGLGraph
from graphcoref.registry import layers


class LayerStack(nn.Module):
    """A projection to the stack's width, then each layer, with dropout and residuals.

    With no layers there is no projection either, and the states pass through unchanged.
    """

    def __init__(self, settings: Stack, *, input_width: int, relations: int, where: str) -> None:
        super().__init__()
        self.width = settings.width if settings.layers else input_width
        self.residual = settings.residual
        self.project = nn.Linear(input_width, self.width) if settings.layers else nn.Identity()
        self.dropout = nn.Dropout(settings.dropout)
        self.layers = nn.ModuleList(
            build(
                layers, layer, where=f"{where}.layers[{i}]", width=self.width, relations=relations
            )
            for i, layer in enumerate(settings.layers)
        )

    def forward(self, graph: DGLGraph, inputs: Tensor) -> Tensor:
        """Maps inputs (nodes, input_width) to states (nodes, width)."""
        states = self.project(inputs)
        for layer in self.layers:
            update = layer(graph, self.dropout(states))
            states = states + update if self.residual else update
        return states
