"""The interface of token features."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from torch import Tensor, nn

from graphcoref.data import Document


class TokenFeatures(nn.Module, ABC):
    """Gives each token a vector, in two steps: a fixed one, then one that may be trained.

    The constructor's keyword arguments are options in the config. It sets `width`.
    """

    width: int

    # Set this if `prepare` is slow, so that training keeps its output on disk.
    costly = False

    @abstractmethod
    def prepare(self, documents: Sequence[Document]) -> Tensor:
        """The part that training never changes: a row (tokens, ...) for each token."""

    def fit(self, prepared: Sequence[Tensor]) -> None:
        """Takes any statistics that `views` needs from the training documents' rows."""

    def forward(self, prepared: Tensor) -> Tensor:
        """Maps what `prepare` gave to vectors (tokens, width)."""
        return prepared.float()

    def views(self, prepared: Tensor) -> list[Tensor]:
        """Vectors (tokens, any width) whose cosines mean something without training.

        They come in order of growing context. Mentions are retrieved and compared by them.
        """
        return []

    def embed_phrases(self, phrases: Sequence[str]) -> Tensor | None:
        """A vector for each phrase out of context, if this feature can give one."""
        return None
