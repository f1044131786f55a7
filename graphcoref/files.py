"""Where files live, and how to write one without risking its old content."""

import os
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from graphcoref.errors import OutputError

PACKAGE = Path(__file__).parent
WEIGHTS = PACKAGE / "weights"


def model_names() -> list[str]:
    """The names of the models that come with the package."""
    return sorted(path.parent.name for path in WEIGHTS.glob("*/manifest.json"))


def cache_folder() -> Path:
    """The folder for parses and features that can be computed again."""
    if chosen := os.environ.get("GRAPHCOREF_CACHE"):
        return Path(chosen)
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "graphcoref"


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """Yields a scratch path that replaces `path` only if the block succeeds."""
    target = Path(os.path.realpath(path))
    scratch = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield scratch
            with scratch.open("rb+") as written:
                os.fsync(written.fileno())
            if target.is_file():
                scratch.chmod(target.stat().st_mode)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise OutputError(
            f"{path}: cannot write it ({error.strerror}). Choose another path, or free some space."
        ) from error


def write_text(path: str | Path, text: str | bytes | Iterable[str]) -> None:
    """Writes a text, or its parts, atomically in UTF-8, with line endings as given; or bytes."""
    with replacing(path) as scratch, scratch.open("wb") as file:
        parts = [text] if isinstance(text, str | bytes) else text
        file.writelines(part.encode() if isinstance(part, str) else part for part in parts)
