"""Evens out an encoder's directions, so that a few loud ones do not decide every cosine."""

import torch
from torch import Tensor, nn

KEPT = 320


class Whitening(nn.Module):
    """Standardises, then keeps the main principal components, each halfway to unit variance.

    Full whitening would also blow up the noise.
    """

    centre: Tensor
    axes: Tensor

    def __init__(self, *, width: int) -> None:
        super().__init__()
        self.register_buffer("centre", torch.zeros(width))
        self.register_buffer("axes", torch.eye(width, min(width, KEPT), dtype=torch.half))

    def fit(self, states: Tensor) -> None:
        """Takes the statistics of states (tokens, width)."""
        self.centre.copy_(states.mean(dim=0))
        spread = states.std(dim=0, correction=0) + 0.01
        standard = (states - self.centre) / spread
        variances, axes = torch.linalg.eigh(standard.T @ standard / len(states))
        self.axes.copy_((axes / variances.clamp(min=0.05) ** 0.25 / spread[:, None])[:, -KEPT:])

    def forward(self, states: Tensor) -> Tensor:
        """Maps states (tokens, width) to (tokens, at most KEPT)."""
        return (states - self.centre) @ self.axes.float()
