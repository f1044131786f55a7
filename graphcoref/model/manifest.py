"""What a stored model says about itself."""

from typing import Literal

from pydantic import BaseModel

from graphcoref.config import Config

FORMAT_VERSION = 1


class Manifest(BaseModel):
    """The content of a model's manifest.json."""

    format: Literal["graphcoref.model"] = "graphcoref.model"
    version: int = FORMAT_VERSION
    config: Config
    seed: int = 0
    corpus: str = ""  # a digest of the labelled documents that it learned from
    train_topics: tuple[str, ...] = ()
    dev_topics: tuple[str, ...] = ()
    dev_scores: dict[str, float] = {}  # CoNLL F1 by kind, with gold mentions
    plugins: dict[str, str] = {}  # for each component from outside the package, its module
    checksum: str = ""  # SHA-256 of the config and the weights

    @property
    def name(self) -> str:
        """The model's name."""
        return self.config.name

    @property
    def kinds(self) -> tuple[str, ...]:
        """The kinds of mention that the model links."""
        return self.config.kinds
