"""The network that both mentions of a pair go through in a conjoined CNN."""

from torch import Tensor, nn


class ConjoinedCNN(nn.Module):
    """Two convolutions with 1×3 kernels, 1×2 pooling and a dense layer (Tanner 2019, 4.3).

    A mention is a matrix with a row for each word or view of it. Kernels never mix rows.
    """

    def __init__(self, *, rows: int, width: int, kernels: int, size: int, dropout: float) -> None:
        super().__init__()
        self.network = nn.Sequential(
            nn.Conv2d(1, kernels, (1, 3), padding="same"),
            nn.ReLU(),
            nn.Conv2d(kernels, kernels, (1, 3), padding="same"),
            nn.ReLU(),
            nn.MaxPool2d((1, 2)),
            nn.Flatten(),
            nn.Dropout(dropout),
            nn.Linear(kernels * rows * (width // 2), size),
        )

    def forward(self, matrices: Tensor) -> Tensor:
        """Maps mentions (mentions, rows, width) to embeddings (mentions, size)."""
        return self.network(matrices.unsqueeze(1))
