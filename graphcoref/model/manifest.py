"""What a stored model says about itself."""

from typing import Any, Literal

from pydantic import BaseModel

from graphcoref.config import Config
from graphcoref.config.schema import EVIDENCE

FORMAT_VERSION = 2


class Manifest(BaseModel):
    """The content of a model's manifest.json."""

    format: Literal["graphcoref.model"] = "graphcoref.model"
    version: int = FORMAT_VERSION
    config: Config
    seed: int = 0
    corpus: str = ""  # a digest of the labelled documents that it learned from
    train_topics: tuple[str, ...] = ()
    dev_topics: tuple[str, ...] = ()
    test_topics: tuple[str, ...] = ()  # those that its config held out by name
    corpora: dict[str, int] = {}  # how many documents of each corpus it was trained on
    texts: dict[str, str] = {}  # for "train" and "dev", the `text_digest` of each, with spaces
    inputs: dict[str, list[str]] = {}  # for each network, the named columns that it reads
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


def upgraded(stored: dict[str, Any]) -> Manifest:
    """A stored manifest of any version as one of today's. It keeps its checksum."""
    if stored["version"] == 1:
        # Format 1 had one pass, one retrieval and one list of evidence, and named none of them.
        implied = {"article": None, "retrieval": "neighbours", "evidence": EVIDENCE}
        stored = stored | {"version": 2, "config": stored["config"] | implied}
    return Manifest.model_validate(stored)
