"""Cross-document event and entity coreference on DGL."""

from pathlib import Path
from typing import TYPE_CHECKING

from graphcoref.data import Document, Result
from graphcoref.errors import GraphcorefError

if TYPE_CHECKING:
    from graphcoref.pipeline.resolver import Resolver

__version__ = "0.1.0"
__all__ = ["Document", "GraphcorefError", "Result", "load"]


def load(
    model: str | Path = "default", *, parser: str | None = None, encoder: str | None = None
) -> "Resolver":
    """Loads a shipped model by name, or a trained one from its folder.

    `parser` replaces the model's parser. `encoder` is a folder that holds its transformer, for
    machines that cannot download it.
    """
    from graphcoref.parsers import load_parser
    from graphcoref.pipeline.resolver import Resolver
    from graphcoref.storage import load_model

    network, manifest = load_model(model, encoder=encoder)
    return Resolver(network, manifest, load_parser(parser or manifest.config.parser))
