"""Models in repositories of the Hugging Face hub, named as OWNER/NAME@REVISION."""

import re
from collections.abc import Sequence
from pathlib import Path

from graphcoref.errors import ModelError

REPOSITORY = re.compile(r"(?P<repository>(?P<owner>\w[\w-]*)/\w[\w.-]*)(@(?P<revision>\w[\w.-]*))?")
SECONDS = 10


def repository_in(name: str | Path) -> tuple[str, str | None] | None:
    """The repository and any revision that a name could mean. One under a folder is a path."""
    found = REPOSITORY.fullmatch(name) if isinstance(name, str) else None
    if found is None or Path(found["owner"]).exists():
        return None
    return found["repository"], found["revision"]


def fetch(repository: str, revision: str, files: Sequence[str]) -> Path:
    """A folder with those files. The network is asked only if they are not in the hub's cache."""
    import huggingface_hub as hub

    try:
        paths = [hub.try_to_load_from_cache(repository, file, revision=revision) for file in files]
        if not all(isinstance(path, str) for path in paths):
            # A download retries for a long time; this asks once.
            url = hub.hf_hub_url(repository, files[0], revision=revision)
            hub.get_hf_file_metadata(url, timeout=SECONDS)
            paths = [hub.hf_hub_download(repository, file, revision=revision) for file in files]
    except Exception as error:  # a bad name, no network, a refusal: the remedy is the same
        raise ModelError(
            f"{repository}@{revision}: this is no folder, is not cached and could not be "
            f"downloaded ({type(error).__name__}). Check the name and the revision, and that the "
            f"repository has {' and '.join(files)}; or copy those to a folder and name that."
        ) from error
    return Path(str(paths[0])).parent
