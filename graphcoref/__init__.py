"""Cross-document event and entity coreference on DGL."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from graphcoref.data import Document, Result
from graphcoref.errors import GraphcorefError

if TYPE_CHECKING:
    from graphcoref.collection.index import Index
    from graphcoref.collection.resolver import Resolver

__version__ = "0.2.0"
__all__ = ["Document", "GraphcorefError", "Index", "Result", "load"]


def load(
    model: str | Path = "default",
    *,
    parser: str | None = None,
    encoder: str | None = None,
    device: str = "cpu",
    precision: str = "float32",
) -> "Resolver":
    """Loads a shipped model by name, or a trained one from its folder or the Hugging Face hub.

    One on the hub is named "OWNER/NAME@REVISION", and is downloaded once.

    `parser` replaces the model's parser. `encoder` is a folder that holds its transformer, for
    machines that cannot download it. The transformer runs on `device`, "cpu" or "cuda". On a CPU,
    `precision="int8"` makes one of the BERT family faster and a little less accurate.
    """
    from graphcoref.collection.resolver import Resolver
    from graphcoref.graphs.dependency.features.pretrained import Runtime
    from graphcoref.model.storage import find_model, load_model
    from graphcoref.parsers import load_parser

    runtime = Runtime.choose(device=device, precision=precision)
    # The model's probe checks the engine that will run, before any rounding to 8 bits.
    with runtime.unrounded().active():
        network, manifest = load_model(model, encoder=encoder)
    chosen = load_parser(parser or manifest.config.parser)
    return Resolver(network, manifest, chosen, runtime=runtime, folder=find_model(model).resolve())


def __getattr__(name: str) -> Any:
    # An index needs SciPy, which `import graphcoref` must not wait for.
    if name == "Index":
        from graphcoref.collection.index import Index

        return Index
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
